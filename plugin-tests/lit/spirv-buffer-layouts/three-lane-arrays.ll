; The back end would put the second vector at byte 12, where LLVM has it at byte 16.
;
; RUN: %lower spirv-buffer-layouts,legalize-addressing %s | FileCheck %s
; REQUIRES: llvm-22+

target triple = "spirv-unknown-vulkan1.3-compute"

; CHECK: @llvm.spv.resource.getpointer{{.*}}[0 x i32]{{.*}}, i32 4)
define float @second() {
  %buffer = call target("spirv.VulkanBuffer", [0 x { [2 x <3 x float>] }], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { [2 x <3 x float>] }], 12, 1) %buffer, i32 0)
  %p = getelementptr [2 x <3 x float>], ptr addrspace(11) %element, i32 0, i32 1
  %x = load float, ptr addrspace(11) %p
  ret float %x
}
