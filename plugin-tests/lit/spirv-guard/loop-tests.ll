; The back end would move the address out of the loop, unless the loop's test is hidden.
;
; RUN: %lower spirv-guard %s | FileCheck %s

target triple = "spirv-unknown-vulkan1.3-compute"

define void @fill(i32 %i, i32 %n) {
entry:
  %list = alloca [4 x i32]
  br label %header
header:
  %round = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %latch
latch:
  %p = getelementptr [4 x i32], ptr %list, i32 0, i32 %i
  store i32 %round, ptr %p
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %n
; CHECK: [[HIDDEN:%.*]] = freeze i1 %again
; CHECK-NEXT: br i1 [[HIDDEN]]
  br i1 %again, label %header, label %end
end:
  ret void
}
