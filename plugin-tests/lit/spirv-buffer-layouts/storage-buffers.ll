; A storage buffer that the back end would lay out wrongly becomes plain cells, at the same offsets.
;
; REQUIRES: llvm-22+
; RUN: %lower spirv-buffer-layouts,legalize-addressing %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

; A byte-address buffer is read as words.
define i32 @word_in_bytes(i32 %offset) {
; CHECK-LABEL: define {{.*}}@word_in_bytes(
; CHECK-NEXT: call target("spirv.VulkanBuffer", [0 x i32], 12, 1)
; CHECK-NEXT: [[INDEX:%.*]] = lshr i32 %offset, 2
; CHECK-NEXT: [[AT:%.*]] = call {{.*}}, i32 [[INDEX]])
; CHECK-NEXT: %r = load i32, ptr addrspace(11) [[AT]]
  %buffer = call target("spirv.VulkanBuffer", [0 x i8], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i8], 12, 1) %buffer, i32 %offset)
  %r = load i32, ptr addrspace(11) %p, align 4
  ret i32 %r
}

; The word at byte 2 is not aligned, so it is read as two halves.
define i32 @unaligned_member(i32 %i) {
; CHECK-LABEL: define {{.*}}@unaligned_member(
; CHECK-NEXT: call target("spirv.VulkanBuffer", [0 x i16], 12, 1)
; CHECK-NEXT: [[START:%.*]] = mul i32 %i, 3
; CHECK-NEXT: add i32 [[START]], 1
; CHECK: load i16
; CHECK: add i32 [[START]], 2
; CHECK: load i16
  %buffer = call target("spirv.VulkanBuffer", [0 x <{ i16, i32 }>], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <{ i16, i32 }>], 12, 1) %buffer, i32 %i)
  %p = getelementptr i8, ptr addrspace(11) %element, i32 2
  %r = load i32, ptr addrspace(11) %p, align 2
  ret i32 %r
}

; Any other buffer keeps its type.
define float @aligned_members(i32 %i) {
; CHECK-LABEL: define {{.*}}@aligned_members(
; CHECK-NEXT: %buffer = call target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1)
  %buffer = call target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) %buffer, i32 %i)
  %p = getelementptr i8, ptr addrspace(11) %element, i32 4
  %r = load float, ptr addrspace(11) %p
  ret float %r
}
