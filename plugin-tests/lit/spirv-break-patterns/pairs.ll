; The pairs that the back end would join wrongly are separated.
;
; RUN: %lower spirv-break-patterns %s -mtriple=spirv64-unknown-unknown | FileCheck %s --check-prefixes=CHECK,CL
; RUN: %lower spirv-break-patterns %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s --check-prefixes=CHECK,VK
; RUN: %unchanged spirv-break-patterns %s

define i32 @casts(i64 %x) {
; CHECK-LABEL: define {{.*}}@casts(
; CHECK-NEXT: [[LOW:%.*]] = trunc i64 %x to i32
; CHECK-NEXT: %r = and i32 [[LOW]], 255
  %byte = trunc i64 %x to i8
  %r = zext i8 %byte to i32
  ret i32 %r
}

define i1 @carries(i32 %x, i32 %y) {
; CHECK-LABEL: define {{.*}}@carries(
; CL: [[SUM:%.*]] = freeze i32 %sum
; CL-NEXT: icmp ult i32 [[SUM]], %y
; CL: [[X:%.*]] = freeze i32 %x
; CL-NEXT: icmp eq i32 [[X]], -1
; VK-NOT: freeze
  %next = add i32 %x, 1
  %sum = add i32 %next, %y
  %wraps = icmp ult i32 %sum, %y
  %is.last = icmp eq i32 %x, -1
  %r = or i1 %wraps, %is.last
  ret i1 %r
}
