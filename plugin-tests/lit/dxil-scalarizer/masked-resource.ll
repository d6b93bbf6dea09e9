; A masked access to a constant buffer is a boundary, like a plain one.
;
; RUN: %unchanged dxil-scalarizer %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

define <2 x float> @f(ptr addrspace(2) %p, <2 x i1> %m) {
  %v = call <2 x float> @llvm.masked.load.v2f32.p2(ptr addrspace(2) %p, i32 4, <2 x i1> %m, <2 x float> poison)
  ret <2 x float> %v
}

declare <2 x float> @llvm.masked.load.v2f32.p2(ptr addrspace(2), i32, <2 x i1>, <2 x float>)
