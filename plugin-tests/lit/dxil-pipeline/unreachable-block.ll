; An unreachable block is removed before any pass holds on to the instructions of its function.
;
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s | FileCheck %s --implicit-check-not=orphan

@rows = internal global [3 x <2 x i32>] zeroinitializer

define i32 @f(<2 x i32> %v, i32 %row, i32 %lane) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: store i32
; CHECK: %sum = add i32
  %p = getelementptr [3 x <2 x i32>], ptr @rows, i32 0, i32 %row
  store <2 x i32> %v, ptr %p
  %first = load i32, ptr @rows
  %picked = extractelement <2 x i32> %v, i32 %lane
  %sum = add i32 %first, %picked
  ret i32 %sum
orphan:
  %unused = extractelement <2 x i32> %v, i32 0
  ret i32 %unused
}
