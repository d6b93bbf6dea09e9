; Before SPIR-V 1.5, an index in which threads differ chooses among handles with constant ones.
;
; RUN: %lower spirv-fit-environment %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s
; RUN: %unchanged spirv-fit-environment %s -mtriple=spirv1.6-unknown-vulkan1.3-compute
; REQUIRES: llvm-22+

; CHECK-LABEL: @bounded(
; CHECK-NEXT: %index = xor i32 %i, 1
; CHECK-NEXT: [[FIRST:%.*]] = call {{.*}}(i32 0, i32 3, i32 2, i32 0, ptr null)
; CHECK-NEXT: [[IS:%.*]] = icmp eq i32 %index, 1
; CHECK-NEXT: [[SECOND:%.*]] = call {{.*}}(i32 0, i32 3, i32 2, i32 1, ptr null)
; CHECK-NEXT: select i1 [[IS]], {{.*}} [[SECOND]], {{.*}} [[FIRST]]
define target("spirv.VulkanBuffer", [0 x i32], 12, 1) @bounded(i32 %i) {
  %marked = call i32 @llvm.spv.resource.nonuniformindex(i32 %i)
  %index = xor i32 %marked, 1
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 2, i32 %index, ptr null)
  ret target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer
}

; CHECK-LABEL: @unbounded(
; CHECK-NEXT: nonuniformindex
define target("spirv.VulkanBuffer", [0 x i32], 12, 1) @unbounded(i32 %i) {
  %index = call i32 @llvm.spv.resource.nonuniformindex(i32 %i)
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 -1, i32 %index, ptr null)
  ret target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer
}
