; A narrow integer lives in an i32, and is masked or sign-extended once, only for a use that needs it.
;
; RUN: %lower legalize-integers %s | FileCheck %s --implicit-check-not=i24
; RUN: %unchanged legalize-integers %s -mtriple=x86_64-unknown-linux-gnu

target triple = "spirv64-unknown-unknown"

define i16 @low_bits_need_no_mask(i32 %a) {
; CHECK-LABEL: define {{.*}}@low_bits_need_no_mask(
; CHECK-NEXT: %sum = add i32 %a, 5
; CHECK-NEXT: %square = mul i32 %sum, %sum
; CHECK-NEXT: %r = trunc i32 %square to i16
  %x = trunc i32 %a to i24
  %sum = add nsw i24 %x, 5
  %square = mul i24 %sum, %sum
  %r = trunc i24 %square to i16
  ret i16 %r
}

define i32 @one_mask_serves_all(i32 %a) {
; CHECK-LABEL: define {{.*}}@one_mask_serves_all(
; CHECK-NEXT: [[LOW:%.*]] = and i32 %a, 16777215
; CHECK-NEXT: %third = udiv i32 [[LOW]], 3
; CHECK-NEXT: %half = lshr i32 [[LOW]], 1
; CHECK-NEXT: %both = or i32 %third, %half
; CHECK-NEXT: ret i32 %both
  %x = trunc i32 %a to i24
  %third = udiv i24 %x, 3
  %half = lshr i24 %x, 1
  %both = or i24 %third, %half
  %r = zext i24 %both to i32
  ret i32 %r
}

define ptr @index_keeps_its_sign(ptr %p, i32 %a) {
; CHECK-LABEL: define {{.*}}@index_keeps_its_sign(
; CHECK-NEXT: [[HIGH:%.*]] = shl i32 %a, 8
; CHECK-NEXT: [[INDEX:%.*]] = ashr i32 [[HIGH]], 8
; CHECK-NEXT: getelementptr i32, ptr %p, i32 [[INDEX]]
  %x = trunc i32 %a to i24
  %q = getelementptr i32, ptr %p, i24 %x
  ret ptr %q
}

define void @switch(i32 %a) {
; CHECK-LABEL: define {{.*}}@switch(
; CHECK-NEXT: [[KEY:%.*]] = and i32 %a, 3
; CHECK-NEXT: switch i32 [[KEY]]
; CHECK-NEXT: i32 3, label
  %x = trunc i32 %a to i2
  switch i2 %x, label %done [ i2 -1, label %done ]
done:
  ret void
}

define <2 x i1> @vectors_stay_vectors(<2 x i32> %a) {
; CHECK-LABEL: define {{.*}}@vectors_stay_vectors(
; CHECK: %r = icmp eq <2 x i32>
  %x = trunc <2 x i32> %a to <2 x i24>
  %r = icmp eq <2 x i24> %x, zeroinitializer
  ret <2 x i1> %r
}

define i1 @bools_have_only_logic(i1 %a, i1 %b) {
; CHECK-LABEL: define {{.*}}@bools_have_only_logic(
; CHECK-NEXT: %sum = xor i1 %a, %b
; CHECK-NEXT: %r = and i1 %sum, %b
  %sum = add i1 %a, %b
  %r = mul i1 %sum, %b
  ret i1 %r
}

define i32 @constant_expression() {
; CHECK-LABEL: define {{.*}}@constant_expression(
; CHECK: and i32 {{.*}}, 16777215
  %r = zext i24 ptrtoint (ptr @switch to i24) to i32
  ret i32 %r
}
