; A buffer keeps its type, so an offset that fits no one path is divided, or tested at run time.
;
; REQUIRES: llvm-22+
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not='getelementptr i8'

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

; The offset is divided into a row and a column.
define i32 @across_rows(target("spirv.VulkanBuffer", [0 x [2 x [3 x i32]]], 12, 1) %buffer, i32 %x) {
; CHECK-LABEL: define {{.*}}@across_rows(
; CHECK: [[ROW:%.*]] = udiv i32 %flat, 3
; CHECK-NEXT: [[COLUMN:%.*]] = urem i32 %flat, 3
; CHECK-NEXT: getelementptr {{.*}} %element, i32 0, i32 [[ROW]], i32 [[COLUMN]]
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x [2 x [3 x i32]]], 12, 1) %buffer, i32 0)
  %flat = urem i32 %x, 6
  %p = getelementptr i32, ptr addrspace(11) %element, i32 %flat
  %r = load i32, ptr addrspace(11) %p
  ret i32 %r
}

; A field's number must be a constant, so each field gets a branch.
define void @either_field(target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) %buffer, i1 %c) {
; CHECK-LABEL: define {{.*}}@either_field(
; CHECK: br i1
; CHECK: [[FIRST:%.*]] = getelementptr {{.*}} %element, i32 0, i32 0
; CHECK-NEXT: store i32 0, ptr addrspace(11) [[FIRST]]
; CHECK: br i1
; CHECK: [[SECOND:%.*]] = getelementptr {{.*}} %element, i32 0, i32 1
; CHECK-NEXT: store float 0.0{{.*}}, ptr addrspace(11) [[SECOND]]
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) %buffer, i32 0)
  %offset = select i1 %c, i32 0, i32 4
  %p = getelementptr i8, ptr addrspace(11) %element, i32 %offset
  store i32 0, ptr addrspace(11) %p
  ret void
}

; An offset past the element moves on to a later one.
define i32 @next_element(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %i) {
; CHECK-LABEL: define {{.*}}@next_element(
; CHECK-NEXT: [[INDEX:%.*]] = add i32 %i, 2
; CHECK-NEXT: [[AT:%.*]] = call {{.*}} %buffer, i32 [[INDEX]])
; CHECK-NEXT: %r = load i32, ptr addrspace(11) [[AT]]
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %i)
  %p = getelementptr i8, ptr addrspace(11) %element, i32 8
  %r = load i32, ptr addrspace(11) %p
  ret i32 %r
}

; A copy out of a buffer reads each field as its own type.
define void @copy(target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) %buffer) {
; CHECK-LABEL: define {{.*}}@copy(
; CHECK: [[FIRST:%.*]] = load i32
; CHECK: [[SECOND:%.*]] = load float
; CHECK: store i32 [[FIRST]]
; CHECK: store float [[SECOND]]
  %local = alloca { i32, float }
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) %buffer, i32 0)
  call void @llvm.memcpy.p0.p11.i32(ptr align 4 %local, ptr addrspace(11) align 4 %element, i32 8, i1 false)
  ret void
}
