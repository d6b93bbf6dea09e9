; Control flow that is nested stays as it is.
;
; RUN: %unchanged spirv-structurize %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define i32 @if_in_a_loop(i1 %c, i1 %again) {
entry:
  br label %header
header:
  br label %test
test:
  br i1 %c, label %then, label %merge
then:
  br label %merge
merge:
  %r = phi i32 [ 1, %then ], [ 2, %test ]
  br label %latch
latch:
  br i1 %again, label %header, label %done
done:
  ret i32 %r
}
