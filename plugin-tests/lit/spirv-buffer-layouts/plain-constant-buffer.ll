; A constant buffer whose members lie where LLVM has them keeps its type.
;
; REQUIRES: llvm-22+
; RUN: %unchanged spirv-buffer-layouts %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

%block = type <{ <4 x float>, float }>
@C = global target("spirv.VulkanBuffer", %block, 2, 0) poison
@a = external addrspace(12) global float
!hlsl.cbs = !{!0}
!0 = !{ptr @C, null, ptr addrspace(12) @a}

define float @main(i32 %binding) {
  %handle = call target("spirv.VulkanBuffer", %block, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("spirv.VulkanBuffer", %block, 2, 0) %handle, ptr @C
  %r = load float, ptr addrspace(12) @a
  ret float %r
}
