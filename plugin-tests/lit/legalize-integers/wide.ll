; A wide integer is split into words, and only those that are read are computed.
;
; RUN: %lower legalize-integers %s | FileCheck %s --implicit-check-not=i128 --implicit-check-not=i96

target triple = "spirv64-unknown-unknown"

define i64 @carry(i64 %a, i64 %b) {
; CHECK-LABEL: define {{.*}}@carry(
; CHECK-NEXT: %sum.w0 = add i64 %a, %b
; CHECK-NEXT: [[CARRY:%.*]] = icmp ult i64 %sum.w0, %a
; CHECK-NEXT: zext i1 [[CARRY]] to i64
; CHECK-NEXT: ret
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %sum = add i128 %x, %y
  %high = lshr i128 %sum, 64
  %r = trunc i128 %high to i64
  ret i64 %r
}

define i32 @three_words_need_no_long(ptr %p) {
; CHECK-LABEL: define {{.*}}@three_words_need_no_long(
; CHECK-NEXT: [[THIRD:%.*]] = getelementptr inbounds i8, ptr %p, i32 8
; CHECK-NEXT: load i32, ptr [[THIRD]], align 4
; CHECK-NEXT: ret
  %all = load i96, ptr %p, align 4
  %high = lshr i96 %all, 64
  %r = trunc i96 %high to i32
  ret i32 %r
}

define i64 @unread_word_leaves_the_loop(i1 %again) {
; CHECK-LABEL: define {{.*}}@unread_word_leaves_the_loop(
; CHECK: loop:
; CHECK-NEXT: phi i64
; CHECK-NEXT: add i64
; CHECK-NEXT: br
entry:
  br label %loop
loop:
  %count = phi i128 [ 0, %entry ], [ %next, %loop ]
  %next = add i128 %count, 3
  br i1 %again, label %loop, label %done
done:
  %r = trunc i128 %next to i64
  ret i64 %r
}

define void @small_divisor_needs_no_loop(ptr %p) {
; CHECK-LABEL: define {{.*}}@small_divisor_needs_no_loop(
; CHECK-NOT: phi
; CHECK-COUNT-4: udiv i64 {{.*}}, 10
; CHECK-NOT: phi
; CHECK: ret void
  %x = load i128, ptr %p
  %q = udiv i128 %x, 10
  store i128 %q, ptr %p
  ret void
}

define void @switch(ptr %p) {
; CHECK-LABEL: define {{.*}}@switch(
; CHECK: [[CASE:%.*]] = select i1 {{.*}}, i32 1, i32 0
; CHECK-NEXT: switch i32 [[CASE]]
; CHECK-NEXT: i32 1, label
  %x = load i128, ptr %p
  switch i128 %x, label %done [ i128 18446744073709551616, label %done ]
done:
  ret void
}

define internal i128 @signature(i24 %narrow, i128 %wide) {
; CHECK-LABEL: define internal { i64, i64 } @signature(
; CHECK-SAME: i32 %{{.*}}, i64 %{{.*}}, i64 %{{.*}})
  ret i128 %wide
}
