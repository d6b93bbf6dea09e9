; Loop strength reduction must not see a mask as an integer of an odd width.
;
; RUN: %lower spirv-break-patterns %s | FileCheck %s
; RUN: %unchanged spirv-break-patterns %s -mtriple=spirv-unknown-vulkan1.3-compute

target triple = "spirv64-unknown-unknown"

define i32 @with_a_loop(i32 %n) {
; CHECK-LABEL: @with_a_loop(
; CHECK: %two = and i32 %i, 3
; CHECK-NEXT: [[TWO:%.*]] = freeze i32 %two
; CHECK-NEXT: %eight = and i32 %n, 255
; CHECK-NEXT: %next = add i32 [[TWO]], %eight
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %two = and i32 %i, 3
  %eight = and i32 %n, 255
  %next = add i32 %two, %eight
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %end
end:
  ret i32 %next
}

define i32 @without_one(i32 %n) {
; CHECK-LABEL: @without_one(
; CHECK-NOT: freeze
  %two = and i32 %n, 3
  ret i32 %two
}
