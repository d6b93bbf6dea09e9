; Shuffles and constant-index inserts cost no instruction, and a lane out of range is poison.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define i32 @chain(i32 %a, i32 %b, i32 %c) {
; CHECK-LABEL: define {{.*}}@chain(
; CHECK-NEXT: %r = sub i32 %c, %b
; CHECK-NEXT: ret i32 %r
  %v0 = insertelement <2 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <2 x i32> %v0, i32 %b, i64 1
  %v2 = insertelement <2 x i32> %v1, i32 %c, i8 0
  %s = shufflevector <2 x i32> %v1, <2 x i32> %v2, <3 x i32> <i32 1, i32 poison, i32 2>
  %x = extractelement <3 x i32> %s, i32 2
  %y = extractelement <3 x i32> %s, i32 0
  %r = sub i32 %x, %y
  ret i32 %r
}

define i32 @extract_past_the_end(<2 x i32> %v) {
; CHECK-LABEL: define {{.*}}@extract_past_the_end(
; CHECK-NEXT: ret i32 poison
  %r = extractelement <2 x i32> %v, i128 18446744073709551616
  ret i32 %r
}

define <2 x i32> @insert_past_the_end(<2 x i32> %v) {
; CHECK-LABEL: define {{.*}}@insert_past_the_end(
; CHECK-NEXT: ret <2 x i32> poison
  %r = insertelement <2 x i32> %v, i32 1, i32 2
  ret <2 x i32> %r
}

define i32 @one_bit_index_is_unsigned(<2 x i32> %v) {
; CHECK-LABEL: define {{.*}}@one_bit_index_is_unsigned(
; CHECK: %n.i1 = add i32 %v.i1, 2
; CHECK-NEXT: ret i32 %n.i1
  %n = add <2 x i32> %v, <i32 1, i32 2>
  %r = extractelement <2 x i32> %n, i1 true
  ret i32 %r
}

define <2 x i32> @swapped_twice(<2 x i32> %v) {
; CHECK-LABEL: define {{.*}}@swapped_twice(
; CHECK-NEXT: ret <2 x i32> %v
  %a = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %b = shufflevector <2 x i32> %a, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i32> %b
}
