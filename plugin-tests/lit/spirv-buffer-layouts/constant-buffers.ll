; A constant buffer is declared as rows of words, and read where HLSL's rules put each member:
;
;   struct Inner { float4 x; float y[2]; };
;   cbuffer C { float3 a; float b; float list[3]; Inner inner; };    // at 0, 12, 16 and 64
;
; REQUIRES: llvm-22+
; RUN: %lower spirv-buffer-layouts,legalize-addressing %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

%padded = type <{ float, target("spirv.Padding", 12) }>
%Inner = type <{ <4 x float>, <{ [1 x %padded], float }> }>
%block = type <{ <3 x float>, float, <{ [2 x %padded], float }>, target("spirv.Padding", 12), %Inner }>

@C = global target("spirv.VulkanBuffer", %block, 2, 0) poison
@b = external addrspace(12) global float
@list = external addrspace(12) global <{ [2 x %padded], float }>
@inner = external addrspace(12) global %Inner

define void @bind() {
  %handle = call target("spirv.VulkanBuffer", %block, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("spirv.VulkanBuffer", %block, 2, 0) %handle, ptr @C
  ret void
}

; It shares the row of the three lanes before it.
define float @after_three_lanes() {
; CHECK-LABEL: define {{.*}}@after_three_lanes(
; CHECK-NEXT: call target("spirv.VulkanBuffer", { [7 x <4 x i32>] }, 2, 0) {{.*}}(i32 0, i32 1, i32 1, i32 0, ptr null)
; CHECK: getelementptr {{.*}}[7 x <4 x i32>], {{.*}}, i32 0, i32 0, i32 3
; CHECK-NEXT: [[WORD:%.*]] = load i32
; CHECK-NEXT: %r = bitcast i32 [[WORD]] to float
  %r = load float, ptr addrspace(12) @b
  ret float %r
}

; Each element starts a row.
define float @element(i32 %i) {
; CHECK-LABEL: define {{.*}}@element(
; CHECK: [[ROW:%.*]] = add i32 %i, 1
; CHECK-NEXT: getelementptr {{.*}}, i32 0, i32 [[ROW]], i32 0
  %p = getelementptr %padded, ptr addrspace(12) @list, i32 %i
  %r = load float, ptr addrspace(12) %p
  ret float %r
}

; So does each element of an array in a struct: y[1] is at byte 96.
define float @element_in_a_struct() {
; CHECK-LABEL: define {{.*}}@element_in_a_struct(
; CHECK: getelementptr {{.*}}, i32 0, i32 6, i32 0
  %y = getelementptr %Inner, ptr addrspace(12) @inner, i32 0, i32 1
  %p = getelementptr %padded, ptr addrspace(12) %y, i32 1
  %r = load float, ptr addrspace(12) %p
  ret float %r
}

!hlsl.cbs = !{!0}
!0 = !{ptr @C, null, ptr addrspace(12) @b, ptr addrspace(12) @list, ptr addrspace(12) @inner}
