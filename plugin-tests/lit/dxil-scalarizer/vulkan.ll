; On Vulkan a lane's address is a byte offset, and interface variables stay whole.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@input = external addrspace(7) global <2 x float>

define void @f(ptr %p) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-NEXT: %v = load <2 x float>, ptr addrspace(7) @input
; CHECK: %p.i1 = getelementptr inbounds i8, ptr %p, i32 4
; CHECK-NEXT: store float %v.i1, ptr %p.i1
  %v = load <2 x float>, ptr addrspace(7) @input
  store <2 x float> %v, ptr %p
  ret void
}
