; Nothing is narrowed past a write that may alias, to another place, or at a boundary.
;
; RUN: %unchanged dxil-matrix-lowering %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

define float @write_in_between(ptr %p, ptr %q, i32 %i) {
  %v = load <4 x float>, ptr %p
  store float 1.0, ptr %q
  %r = extractelement <4 x float> %v, i32 %i
  ret float %r
}

define void @call_in_between(ptr %p) {
  %v = load <4 x float>, ptr %p
  call void @barrier()
  %w = insertelement <4 x float> %v, float 1.0, i32 0
  store <4 x float> %w, ptr %p
  ret void
}

define void @another_place(ptr %p, ptr %q) {
  %v = load <4 x float>, ptr %p
  %w = insertelement <4 x float> %v, float 1.0, i32 0
  store <4 x float> %w, ptr %q
  ret void
}

define void @volatile(ptr %p) {
  %v = load <4 x float>, ptr %p
  %w = insertelement <4 x float> %v, float 1.0, i32 0
  store volatile <4 x float> %w, ptr %p
  ret void
}

define float @constant_buffer(ptr addrspace(2) %p, i32 %i) {
  %v = load <4 x float>, ptr addrspace(2) %p
  %r = extractelement <4 x float> %v, i32 %i
  ret float %r
}

declare void @barrier()
