; A handle goes straight from the call that makes it to its uses, in the entry point.
;
; REQUIRES: llvm-22+
; RUN: %lower prepare-shader %s | FileCheck %s --implicit-check-not=@buffer --implicit-check-not=@write

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@buffer = internal global target("spirv.VulkanBuffer", [0 x i32], 12, 1) poison

define void @write() {
  %handle = load target("spirv.VulkanBuffer", [0 x i32], 12, 1), ptr @buffer
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %handle, i32 0)
  store i32 1, ptr addrspace(11) %p
  ret void
}

define void @main() "hlsl.shader"="compute" {
; CHECK-LABEL: define {{.*}}@main(
; CHECK-NEXT: %made = call
; CHECK-NEXT: [[P:%.*]] = call {{.*}}getpointer{{.*}} %made, i32 0)
; CHECK-NEXT: store i32 1, ptr addrspace(11) [[P]]
  %made = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("spirv.VulkanBuffer", [0 x i32], 12, 1) %made, ptr @buffer
  call void @write()
  ret void
}
