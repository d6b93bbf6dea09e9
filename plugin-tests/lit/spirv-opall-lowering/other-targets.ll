; On a triple that is not SPIR or SPIR-V the passes change nothing, and say so.
;
; RUN: %unchanged spirv-opall-lowering,spirv-vector-legalization %s
; RUN: %remarks spirv-opall-lowering %s | FileCheck %s
; RUN: %remarks spirv-vector-legalization %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: nothing is changed: the target is not SPIR or SPIR-V

define i1 @f(<5 x i1> %m) {
  %r = call i1 @llvm.vector.reduce.and.v5i1(<5 x i1> %m)
  ret i1 %r
}

declare i1 @llvm.vector.reduce.and.v5i1(<5 x i1>)
