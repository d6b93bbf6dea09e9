; The passes run in an order that leaves a shader inlined, scalar and flat, optnone or not, and
; always gives the same bytes.
;
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s > %t.ll
; RUN: FileCheck %s --implicit-check-not='<3 x' --implicit-check-not='x [3' --implicit-check-not=@twice < %t.ll
; RUN: %lower dxil-pipeline %s | diff - %t.ll
; RUN: %lower dxil-flatten-arrays,dxil-scalarizer,dxil-pipeline,dxil-verify-scalar %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @shared = addrspace(3) global [12 x float]
@shared = addrspace(3) global [2 x [2 x <3 x float>]] undef

define internal <3 x float> @twice(<3 x float> %v) noinline optnone {
  %r = fadd <3 x float> %v, %v
  ret <3 x float> %r
}

define void @main(i32 %i) noinline optnone "hlsl.shader"="compute" {
; CHECK-LABEL: define {{.*}}@main(
; CHECK: [[AT:%.*]] = getelementptr {{.*}}[12 x float], ptr addrspace(3) @shared, i32 0, i32 %
; CHECK-COUNT-3: load float
; CHECK-COUNT-3: fadd float
; CHECK-NOT: getelementptr
; CHECK: store float {{.*}}, ptr addrspace(3) [[AT]]
  %p = getelementptr [2 x [2 x <3 x float>]], ptr addrspace(3) @shared, i32 0, i32 %i, i32 1
  %v = load <3 x float>, ptr addrspace(3) %p
  %w = call <3 x float> @twice(<3 x float> %v)
  store <3 x float> %w, ptr addrspace(3) %p
  ret void
}
