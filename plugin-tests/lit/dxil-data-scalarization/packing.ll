; An array of three-lane vectors loses its padding, and a write at a byte offset stays on its
; element, whether the layout gives the vector 16 bytes or 12.
;
; RUN: %lower dxil-data-scalarization %s -data-layout=e-p:32:32-v96:128 | FileCheck %s --check-prefixes=CHECK,S16
; RUN: %lower dxil-data-scalarization %s -data-layout=e-p:32:32-v96:32 | FileCheck %s --check-prefixes=CHECK,S12
; RUN: %lower dxil-pipeline %s -data-layout=e-p:32:32-v96:128 | FileCheck %s --check-prefix=FLAT -D#ELEMENT=3
; RUN: %lower dxil-pipeline %s -data-layout=e-p:32:32-v96:32 | FileCheck %s --check-prefix=FLAT -D#ELEMENT=4

target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @g = addrspace(3) global [2 x [3 x float]] undef
; FLAT: @g = addrspace(3) global [6 x float] undef
@g = addrspace(3) global [2 x <3 x float>] undef

define void @f(float %x) {
; CHECK-LABEL: define {{.*}}@f(
; S16-NEXT: store float %x, {{.*}}([2 x [3 x float]], ptr addrspace(3) @g, i32 0, i32 1), align 4
; S12-NEXT: store float %x, {{.*}}(i8, ptr addrspace(3) @g, i32 16), align 4
; FLAT: store float %x, {{.*}}([6 x float], ptr addrspace(3) @g, i32 0, i32 [[#ELEMENT]])
  store float %x, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @g, i32 16), align 4
  ret void
}
