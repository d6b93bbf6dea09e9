; Pointers are compared and subtracted by their objects and their offsets.
;
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not=' ptr '

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@a = internal global [4 x i32] zeroinitializer
@b = internal global [4 x i32] zeroinitializer

define i1 @order_in_one_object(i32 %i) {
; CHECK-LABEL: define {{.*}}@order_in_one_object(
; CHECK-NEXT: [[BYTES:%.*]] = mul i32 %i, 4
; CHECK-NEXT: [[DISTANCE:%.*]] = add i32 [[BYTES]], -8
; CHECK-NEXT: icmp slt i32 [[DISTANCE]], 0
  %p = getelementptr i32, ptr @a, i32 %i
  %r = icmp ult ptr %p, getelementptr (i8, ptr @a, i32 8)
  ret i1 %r
}

define i32 @difference(i32 %i) {
; CHECK-LABEL: define {{.*}}@difference(
; CHECK-NEXT: [[BYTES:%.*]] = mul i32 %i, 4
; CHECK-NEXT: ret i32 [[BYTES]]
  %p = getelementptr i32, ptr @a, i32 %i
  %end = ptrtoint ptr %p to i32
  %start = ptrtoint ptr @a to i32
  %r = sub i32 %end, %start
  ret i32 %r
}

define i1 @same_object_and_offset(i1 %c, i32 %i) {
; CHECK-LABEL: define {{.*}}@same_object_and_offset(
; CHECK-NEXT: [[WHICH:%.*]] = select i1 %c, i32 0, i32 1
; CHECK-NEXT: [[BYTES:%.*]] = mul i32 %i, 4
; CHECK-NEXT: [[IS_B:%.*]] = icmp eq i32 [[WHICH]], 1
; CHECK-NEXT: [[AT_START:%.*]] = icmp eq i32 [[BYTES]], 0
; CHECK-NEXT: and i1 [[IS_B]], [[AT_START]]
  %start = select i1 %c, ptr @a, ptr @b
  %p = getelementptr i32, ptr %start, i32 %i
  %r = icmp eq ptr %p, @b
  ret i1 %r
}
