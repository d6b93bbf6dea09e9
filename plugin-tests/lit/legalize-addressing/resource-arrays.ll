; Threads may differ in a choice between two resources of an array, so each keeps its own index.
;
; RUN: %lower legalize-addressing %s | FileCheck %s
; REQUIRES: llvm-22+

target triple = "spirv-unknown-vulkan1.3-compute"

; CHECK: br i1
; CHECK: load i32
; CHECK: load i32
; CHECK: phi i32
define i32 @either(i1 %c, i32 %i, i32 %j) {
  %first = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 %i, ptr null)
  %second = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 %j, ptr null)
  %buffer = select i1 %c, target("spirv.VulkanBuffer", [0 x i32], 12, 1) %first, target("spirv.VulkanBuffer", [0 x i32], 12, 1) %second
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %x = load i32, ptr addrspace(11) %p
  ret i32 %x
}
