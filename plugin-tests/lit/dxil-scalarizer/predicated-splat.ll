; A vp splat is its scalar in every lane that is on.
;
; REQUIRES: llvm-19+
; UNSUPPORTED: llvm-22+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=.vp.

define i32 @f(i32 %x, <2 x i1> %m, i32 %n) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-NEXT: ret i32 %x
  %v = call <2 x i32> @llvm.experimental.vp.splat.v2i32(i32 %x, <2 x i1> %m, i32 %n)
  %r = extractelement <2 x i32> %v, i32 1
  ret i32 %r
}

declare <2 x i32> @llvm.experimental.vp.splat.v2i32(i32, <2 x i1>, i32)
