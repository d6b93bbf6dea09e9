; The offset of a splice may be known only at run time.
;
; REQUIRES: llvm-23+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=@llvm.vector
; RUN: lli %s
; RUN: %lower dxil-scalarizer %s | lli

define i32 @left(<4 x i32> %a, <4 x i32> %b, i32 %by) {
; CHECK-LABEL: define {{.*}}@left(
; CHECK: add i32 %by, 3
  %v = call <4 x i32> @llvm.vector.splice.left.v4i32(<4 x i32> %a, <4 x i32> %b, i32 %by)
  %r = extractelement <4 x i32> %v, i32 3
  ret i32 %r
}

define i32 @right(<4 x i32> %a, <4 x i32> %b, i32 %by) {
; CHECK-LABEL: define {{.*}}@right(
; CHECK: sub i32 4, %by
  %v = call <4 x i32> @llvm.vector.splice.right.v4i32(<4 x i32> %a, <4 x i32> %b, i32 %by)
  %r = extractelement <4 x i32> %v, i32 0
  ret i32 %r
}

define i32 @main() {
  %six = call i32 @left(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 2)
  %two = call i32 @right(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 3)
  %left_error = xor i32 %six, 6
  %right_error = xor i32 %two, 2
  %status = or i32 %left_error, %right_error
  ret i32 %status
}
