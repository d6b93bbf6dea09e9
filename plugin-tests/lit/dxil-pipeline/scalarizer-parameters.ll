; The pipeline hands its parameters to the scalarizer, so that packed halves can stay packed.
;
; RUN: %lower dxil-pipeline %s | FileCheck %s --check-prefix=SCALAR
; RUN: %lower 'dxil-pipeline<min-bits=32>' %s | FileCheck %s --check-prefix=PACKED
; RUN: %lower 'dxil-pipeline<no-load-store;min-bits=32>' %s | FileCheck %s --check-prefix=WHOLE

target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %p) {
; SCALAR-COUNT-4: fadd half
; PACKED-COUNT-2: load <2 x half>
; PACKED-COUNT-2: fadd <2 x half>
; WHOLE: load <4 x half>
; WHOLE-COUNT-2: fadd <2 x half>
  %v = load <4 x half>, ptr addrspace(1) %p
  %sum = fadd <4 x half> %v, %v
  store <4 x half> %sum, ptr addrspace(1) %p
  ret void
}
