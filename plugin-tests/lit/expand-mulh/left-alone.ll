; A true 128-bit multiply stays with a remark, and a 32-bit one with overflow needs nothing.
;
; RUN: %unchanged expand-mulh %s
; RUN: %remarks expand-mulh %s | FileCheck %s

; CHECK: i128 multiply kept: an operand may need more than 64 bits

define i128 @wide(i128 %a, i64 %b) {
  %y = zext i64 %b to i128
  %r = mul i128 %a, %y
  ret i128 %r
}

define { i32, i1 } @narrow(i32 %a) {
  %r = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %a)
  ret { i32, i1 } %r
}

declare { i32, i1 } @llvm.umul.with.overflow.i32(i32, i32)
