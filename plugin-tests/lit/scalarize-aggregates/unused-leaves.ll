; A leaf that nobody reads is not loaded, even if it goes around a loop.
;
; RUN: %lower scalarize-aggregates %s | FileCheck %s --implicit-check-not='load float' --implicit-check-not='phi float'

define i32 @f(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: %a.i0 = phi i32
entry:
  %s = load { i32, float }, ptr %p
  br label %loop
loop:
  %a = phi { i32, float } [ %s, %entry ], [ %b, %loop ]
  %x = extractvalue { i32, float } %a, 0
  %y = add i32 %x, 1
  %b = insertvalue { i32, float } %a, i32 %y, 0
  br i1 %c, label %loop, label %done
done:
  ret i32 %y
}
