; An element that is read through a view can be the index of another access through it.
;
; RUN: %lower dxc-import %s | FileCheck %s --implicit-check-not=dx.hl

target triple = "dxil-ms-dx"

define i32 @f(ptr %m) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: [[SECOND:%.*]] = icmp eq i32 %j, 1
; CHECK: select i1 [[SECOND]], i32 3, i32 2
  %row = call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr %m, i32 2, i32 3)
  br label %first
second:
  %p = getelementptr <2 x i32>, ptr %row, i32 0, i32 %j
  %v = load i32, ptr %p
  ret i32 %v
first:
  %j = load i32, ptr %row
  br label %second
}

declare ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32, ptr, i32, i32)
