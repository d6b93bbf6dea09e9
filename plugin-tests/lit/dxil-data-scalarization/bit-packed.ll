; A vector whose lanes are not where array elements would be becomes its bytes, in either order.
;
; RUN: %lower dxil-data-scalarization %s -data-layout=e-f16:32 | FileCheck %s --check-prefixes=CHECK,LE
; RUN: %lower dxil-data-scalarization %s -data-layout=E-f16:32 | FileCheck %s --check-prefixes=CHECK,BE

; LE: @nibbles = global [2 x i8] c"!C"
; BE: @nibbles = global [2 x i8] c"\124"
@nibbles = global <4 x i4> <i4 1, i4 2, i4 3, i4 4>

define ptr @lane_address(ptr %p) {
; CHECK-LABEL: define {{.*}}@lane_address(
; CHECK-NEXT: getelementptr i8, ptr %p, i32 6
  %q = getelementptr <4 x half>, ptr %p, i32 0, i32 3
  ret ptr %q
}
