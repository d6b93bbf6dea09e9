; Each pass that makes lanes heeds max-lanes.
;
; RUN: %refuse 'dxil-matrix-lowering<max-lanes=5>' %s | FileCheck %s
; RUN: %refuse 'scalarize-aggregates<max-lanes=5>' %s | FileCheck %s
; RUN: %refuse 'dxil-data-scalarization<max-lanes=5>' %s | FileCheck %s
; RUN: %refuse 'spirv-pipeline<max-lanes=5>' %s -mtriple=spirv64-unknown-unknown | FileCheck %s

; CHECK: error: {{.*}} in function f {{.*}} <6 x i8> has more than 5 lanes

define i8 @f(ptr %p, i32 %i) {
  %m = load <6 x i8>, ptr %p
  %t = call <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8> %m, i32 2, i32 3)
  %r = extractelement <6 x i8> %t, i32 %i
  ret i8 %r
}

declare <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8>, i32, i32)
