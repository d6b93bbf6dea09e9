; A load, insert and store back becomes a store of the changed elements alone, so that other
; threads' writes survive. A run-time extract becomes one load.
;
; RUN: %lower dxil-matrix-lowering %s | FileCheck %s --implicit-check-not='load <{{16|6}} x' --implicit-check-not='store <'

@m = addrspace(3) global <16 x float> undef

define void @constant_index(float %x) {
; CHECK-LABEL: define {{.*}}@constant_index(
; CHECK-NEXT: store float %x, {{.*}}(float, ptr addrspace(3) @m, i32 5), align 4
; CHECK-NEXT: ret void
  %v = load <16 x float>, ptr addrspace(3) @m
  %w = insertelement <16 x float> %v, float %x, i32 5
  store <16 x float> %w, ptr addrspace(3) @m
  ret void
}

define void @run_time_index(float %x, i32 %i) noinline optnone {
; CHECK-LABEL: define {{.*}}@run_time_index(
; CHECK: [[INDEX:%.*]] = and i32 {{.*}}, 15
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds float, ptr addrspace(3) @m, i32 [[INDEX]]
; CHECK-NEXT: store float %x, ptr addrspace(3) [[AT]]
; CHECK-NEXT: ret void
  %local = alloca i32
  %v = load <16 x float>, ptr addrspace(3) @m
  store i32 %i, ptr %local
  %w = insertelement <16 x float> %v, float %x, i32 %i
  store <16 x float> %w, ptr addrspace(3) @m
  ret void
}

define void @swizzle_in_a_later_block(ptr %p, <4 x i32> %new) {
; CHECK-LABEL: define {{.*}}@swizzle_in_a_later_block(
; CHECK: getelementptr inbounds i32, ptr %p, i32 1
; CHECK: store i32
; CHECK: getelementptr inbounds i32, ptr %p, i32 3
; CHECK: store i32
; CHECK-NEXT: ret void
  %v = load <4 x i32>, ptr %p
  br label %later
later:
  %w = shufflevector <4 x i32> %v, <4 x i32> %new, <4 x i32> <i32 0, i32 4, i32 2, i32 5>
  store <4 x i32> %w, ptr %p
  ret void
}

define float @read(ptr %p, i32 %i) {
; CHECK-LABEL: define {{.*}}@read(
; CHECK: icmp ult i32 {{.*}}, 6
; CHECK: %r = load float
  %v = load <6 x float>, ptr %p
  %r = extractelement <6 x float> %v, i32 %i
  ret float %r
}
