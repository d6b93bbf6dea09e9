; The result of a callbr is read on each of its edges.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not='add <2 x'

define i32 @f() {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-2: add i32
  %v = callbr <2 x i32> asm "", "=r,!i"() to label %direct [label %indirect]
direct:
  %x = add <2 x i32> %v, %v
  %r = extractelement <2 x i32> %x, i32 0
  ret i32 %r
indirect:
  %y = add <2 x i32> %v, %v
  %s = extractelement <2 x i32> %y, i32 0
  ret i32 %s
}
