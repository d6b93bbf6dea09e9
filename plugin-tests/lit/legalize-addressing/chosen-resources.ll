; A choice of buffers becomes a branch, and a choice within one binding a choice of indices.
;
; REQUIRES: llvm-22+
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not='select i1 %c, {{ptr|target}}' --implicit-check-not='phi {{ptr|target}}'

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define void @two_elements(i1 %c, i32 %i, i32 %j) {
; CHECK-LABEL: define {{.*}}@two_elements(
; CHECK: [[INDEX:%.*]] = select i1 %c, i32 %i, i32 %j
; CHECK-NOT: br
; CHECK: [[AT:%.*]] = call {{.*}}getpointer{{.*}}, i32 [[INDEX]])
; CHECK-NEXT: store i32 1, ptr addrspace(11) [[AT]]
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %i)
  %second = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %j)
  %p = select i1 %c, ptr addrspace(11) %first, ptr addrspace(11) %second
  store i32 1, ptr addrspace(11) %p
  ret void
}

define void @two_bindings(i1 %c, i32 %i) {
; CHECK-LABEL: define {{.*}}@two_bindings(
; CHECK: br i1 %c
; CHECK: [[FIRST:%.*]] = call {{.*}}(i32 0, i32 0, i32 1, i32 0, ptr null)
; CHECK-NEXT: getpointer{{.*}} [[FIRST]], i32 %i)
; CHECK-NEXT: store i32 1
; CHECK: br i1
; CHECK: [[SECOND:%.*]] = call {{.*}}(i32 0, i32 1, i32 1, i32 0, ptr null)
; CHECK-NEXT: getpointer{{.*}} [[SECOND]], i32 %i)
; CHECK-NEXT: store i32 1
  %first = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %second = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %buffer = select i1 %c, target("spirv.VulkanBuffer", [0 x i32], 12, 1) %first, target("spirv.VulkanBuffer", [0 x i32], 12, 1) %second
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %i)
  store i32 1, ptr addrspace(11) %p
  ret void
}
