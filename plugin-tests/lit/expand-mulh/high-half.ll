; The high half of a 64-bit product is four multiplies of halves, and no i128 is left.
;
; RUN: %lower expand-mulh %s | FileCheck %s --implicit-check-not=i128

define i64 @unsigned(i64 %a, i64 %b) {
; CHECK-LABEL: define {{.*}}@unsigned(
; CHECK-DAG: lshr i64 %a, 32
; CHECK-DAG: and i64 %a, 4294967295
; CHECK-DAG: lshr i64 %b, 32
; CHECK-COUNT-4: mul i64
; CHECK-NOT: mul
; CHECK: ret i64
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %p = mul i128 %x, %y
  %h = lshr i128 %p, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

define i64 @signed(i64 %a, i64 %b) {
; CHECK-LABEL: define {{.*}}@signed(
; CHECK-DAG: ashr i64 %a, 32
; CHECK-DAG: ashr i64 %b, 32
; CHECK: lshr i64
; CHECK-COUNT-2: ashr i64
  %x = sext i64 %a to i128
  %y = sext i64 %b to i128
  %p = mul i128 %x, %y
  %h = ashr i128 %p, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

define <2 x i64> @vector_by_constant(<2 x i64> %a) {
; CHECK-LABEL: define {{.*}}@vector_by_constant(
; CHECK-COUNT-4: mul <2 x i64>
  %x = zext <2 x i64> %a to <2 x i128>
  %p = mul <2 x i128> %x, <i128 3, i128 18446744073709551615>
  %h = lshr <2 x i128> %p, <i128 64, i128 64>
  %r = trunc <2 x i128> %h to <2 x i64>
  ret <2 x i64> %r
}

define i1 @sum_shift_and_comparison(i64 %a, i64 %b) {
; CHECK-LABEL: define {{.*}}@sum_shift_and_comparison(
; CHECK: icmp ult i64
; CHECK: %r = select i1
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %p = mul i128 %x, %y
  %s = add i128 %p, %x
  %h = lshr i128 %s, 5
  %r = icmp ugt i128 %h, %y
  ret i1 %r
}
