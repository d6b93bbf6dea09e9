; A 64-bit multiply overflows if its high half differs from the extension of its low half.
;
; RUN: %lower expand-mulh %s | FileCheck %s --implicit-check-not=with.overflow.i64

define i1 @unsigned(i64 %a, i64 %b) {
; CHECK-LABEL: define {{.*}}@unsigned(
; CHECK: %r = icmp ne i64 {{.*}}, 0
  %pair = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %a, i64 %b)
  %r = extractvalue { i64, i1 } %pair, 1
  ret i1 %r
}

define i1 @signed(i64 %a, i64 %b) {
; CHECK-LABEL: define {{.*}}@signed(
; CHECK: [[LOW:%.*]] = mul i64 %a, %b
; CHECK-NEXT: [[SIGN:%.*]] = ashr i64 [[LOW]], 63
; CHECK-NEXT: %r = icmp ne i64 {{.*}}, [[SIGN]]
  %pair = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %r = extractvalue { i64, i1 } %pair, 1
  ret i1 %r
}

declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64)
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64)
