; Each thread has its own local `static`, so its guard needs no lock.
;
; RUN: %lower prepare-shader %s -mtriple=spirv-unknown-vulkan1.3-library | FileCheck %s
; RUN: %unchanged prepare-shader %s -mtriple=spirv64

@guard = internal addrspace(10) global i64 0

; CHECK-LABEL: @once(
; CHECK-NEXT: [[IS_SET:%.*]] = load i32, ptr addrspace(10) @guard
; CHECK-NEXT: %is_first = xor i32 [[IS_SET]], 1
; CHECK-NEXT: store i32 1, ptr addrspace(10) @guard
define i32 @once() {
  %is_first = call i32 @__cxa_guard_acquire(ptr addrspace(10) @guard)
  call void @__cxa_guard_release(ptr addrspace(10) @guard)
  ret i32 %is_first
}

declare i32 @__cxa_guard_acquire(ptr addrspace(10))
declare void @__cxa_guard_release(ptr addrspace(10))
