; No freeze, unreachable or undefined operand is left, except where a value is passed on unread.
;
; RUN: %lower dxil-remove-poison %s | FileCheck %s
; RUN: %unchanged dxil-remove-poison %s -mtriple=spirv64-unknown-unknown

target triple = "dxil-pc-shadermodel6.6-library"

define i32 @f(i32 %x, i1 %c, ptr %p) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-NEXT: store i32 undef, ptr %p
; CHECK: never:
; CHECK-NEXT: ret i32 0
; CHECK: done:
; CHECK-NEXT: ret i32 %x
  %frozen = freeze i32 %x
  %chosen = select i1 %c, i32 poison, i32 %frozen
  %any = freeze i32 poison
  %sum = add i32 %chosen, %any
  %quotient = udiv i32 %sum, undef
  store i32 undef, ptr %p
  br i1 %c, label %never, label %done
never:
  unreachable
done:
  ret i32 %quotient
}

define <2 x i16> @lanes(<2 x i16> %x) {
; CHECK-LABEL: define {{.*}}@lanes(
; CHECK-NEXT: add <2 x i16> %x, <i16 3, i16 0>
  %r = add <2 x i16> %x, <i16 3, i16 poison>
  ret <2 x i16> %r
}
