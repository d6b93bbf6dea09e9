; In a kernel the back end aborts on an array of no elements. A shader's buffer needs one.
;
; RUN: %lower spirv-break-patterns %s -mtriple=spirv64 | FileCheck %s
; RUN: %unchanged spirv-break-patterns %s -mtriple=spirv-unknown-vulkan1.3-compute

; CHECK-LABEL: @flexible(
; CHECK-NEXT: [[WIDE:%.*]] = sext i32 %i to i64
; CHECK-NEXT: [[SCALED:%.*]] = {{mul|shl}} i64 [[WIDE]],
; CHECK-NEXT: [[BYTES:%.*]] = add i64 [[SCALED]], 8
; CHECK-NEXT: %item = getelementptr inbounds i8, ptr addrspace(1) %p, i64 [[BYTES]]
define ptr addrspace(1) @flexible(ptr addrspace(1) %p, i32 %i) {
  %item = getelementptr inbounds { i64, [0 x i32] }, ptr addrspace(1) %p, i64 0, i32 1, i32 %i
  ret ptr addrspace(1) %item
}
