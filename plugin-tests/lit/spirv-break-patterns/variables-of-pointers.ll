; The back end would declare each of these variables as one pointer.
;
; RUN: %lower spirv-break-patterns %s | FileCheck %s
; RUN: %unchanged spirv-break-patterns %s -mtriple=spirv-unknown-vulkan1.3-compute

target datalayout = "e-i64:64"
target triple = "spirv64-unknown-unknown"

define ptr addrspace(1) @indexed(i64 %i) {
; CHECK-LABEL: @indexed(
; CHECK: %at = getelementptr inbounds i64, ptr %each, i64 %i
; CHECK-NEXT: %p = load ptr addrspace(1), ptr %at
  %each = alloca [2 x ptr addrspace(1)]
  %at = getelementptr inbounds ptr addrspace(1), ptr %each, i64 %i
  %p = load ptr addrspace(1), ptr %at
  ret ptr addrspace(1) %p
}

define ptr addrspace(1) @first_field() {
; CHECK-LABEL: @first_field(
; CHECK: [[ADDRESS:%.*]] = load volatile i64, ptr %span
; CHECK-NEXT: %p = inttoptr i64 [[ADDRESS]] to ptr addrspace(1)
  %span = alloca { ptr addrspace(1), i64 }
  %p = load volatile ptr addrspace(1), ptr %span
  ret ptr addrspace(1) %p
}

define ptr addrspace(1) @one_pointer() {
; CHECK-LABEL: @one_pointer(
; CHECK: %p = load ptr addrspace(1), ptr %only
  %only = alloca ptr addrspace(1)
  %p = load ptr addrspace(1), ptr %only
  ret ptr addrspace(1) %p
}
