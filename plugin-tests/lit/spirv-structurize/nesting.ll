; Each if gets a merge block of its own, each loop one way out, and each function one return.
;
; RUN: %lower spirv-structurize %s | FileCheck %s --implicit-check-not=alloca
; RUN: %unchanged spirv-structurize %s -mtriple=spirv64-unknown-unknown

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

; if (a && b) ... else ...: the else part stands once, under a test of whether it was chosen.
define void @shared_else(i1 %a, i1 %b) {
; CHECK-LABEL: define {{.*}}@shared_else(
; CHECK: [[INNER:%.*]] = phi i32 [ {{[0-9]+}}, %then ], [ [[ELSE:[0-9]+]], %second ]
; CHECK: [[OUTER:%.*]] = phi i32 [ [[INNER]], {{.*}} ], [ [[ELSE]], %entry ]
; CHECK-NEXT: [[IS_ELSE:%.*]] = icmp eq i32 [[OUTER]], [[ELSE]]
; CHECK-NEXT: br i1 [[IS_ELSE]], label %else, label %end
entry:
  br i1 %a, label %second, label %else
second:
  br i1 %b, label %then, label %else
then:
  call void @mark(i32 1)
  br label %end
else:
  call void @mark(i32 2)
  br label %end
end:
  ret void
}

define i32 @early_return(i1 %c) {
; CHECK-LABEL: define {{.*}}@early_return(
; CHECK-NOT: ret i32
; CHECK: [[RESULT:%.*]] = phi i32 [ 1, %early ], [ 2, %late ]
; CHECK-NEXT: ret i32 [[RESULT]]
entry:
  br i1 %c, label %early, label %late
early:
  ret i32 1
late:
  call void @mark(i32 1)
  ret i32 2
}

; A break goes through the latch, which then leaves.
define void @break(i1 %stop, i1 %again) {
; CHECK-LABEL: define {{.*}}@break(
; CHECK-NOT: label %done
; CHECK: select i1 %again, i32 [[AGAIN:[0-9]+]], i32 [[LEAVE:[0-9]+]]
; CHECK: [[NEXT:%.*]] = phi i32 [ [[LEAVE]], %header ]
; CHECK-NEXT: [[GOES_ON:%.*]] = icmp eq i32 [[NEXT]], [[AGAIN]]
; CHECK-NEXT: br i1 [[GOES_ON]], label %header, label %done
entry:
  br label %header
header:
  br i1 %stop, label %done, label %body
body:
  call void @mark(i32 1)
  br i1 %again, label %header, label %done
done:
  ret void
}

; A loop with two ways in gets one header.
define void @two_ways_in(i1 %c, i1 %again) {
; CHECK-LABEL: define {{.*}}@two_ways_in(
; CHECK: br label %[[HEADER:.*]]
; CHECK-NOT: br {{.*}}label %[[HEADER]]
; CHECK: br i1 {{.*}}, label %[[HEADER]], label %done
entry:
  br i1 %c, label %first, label %second
first:
  call void @mark(i32 1)
  br label %second
second:
  call void @mark(i32 2)
  br i1 %again, label %first, label %done
done:
  ret void
}

declare void @mark(i32)
