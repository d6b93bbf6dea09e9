; A byte offset into an element of a Vulkan buffer becomes the path of its field.
;
; REQUIRES: llvm-22+
; RUN: %lower spirv-pipeline %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define i32 @f() {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: [[FIELD:%.*]] = getelementptr inbounds { float, i32 }, ptr addrspace(11) %element, i32 0, i32 1
; CHECK-NEXT: load i32, ptr addrspace(11) [[FIELD]]
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { float, i32 }], 12, 1) poison, i32 0)
  %p = getelementptr i8, ptr addrspace(11) %element, i32 4
  %v = load i32, ptr addrspace(11) %p
  ret i32 %v
}

declare ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { float, i32 }], 12, 1), i32)
