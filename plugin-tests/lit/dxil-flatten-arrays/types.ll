; Arrays of arrays get one dimension at any depth, with their initializers, and no byte moves.
;
; RUN: %lower dxil-flatten-arrays %s | FileCheck %s

; CHECK: %S.flat = type { i32, [4 x float] }
%S = type { i32, [2 x [2 x float]] }
; CHECK: @values = constant [6 x i32] [i32 1, i32 2, i32 0, i32 0, i32 5, i32 6], align 32
@values = constant [3 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] zeroinitializer, [2 x i32] [i32 5, i32 6]], align 32
; CHECK: @huge = global [300000000 x i8] zeroinitializer
@huge = global [100000000 x [3 x i8]] zeroinitializer
; CHECK: @declared = external global [6 x %S.flat]
@declared = external global [2 x [3 x %S]]
; CHECK: @pointer = global ptr getelementptr {{.*}}([6 x i32], ptr @values, i32 0, i32 5)
@pointer = global ptr getelementptr ([3 x [2 x i32]], ptr @values, i32 0, i32 2, i32 1)

define ptr @every_index_counts(i64 %i, i32 %j) {
; CHECK-LABEL: define {{.*}}@every_index_counts(
; CHECK-NEXT: %s = alloca [24 x float]
; CHECK-DAG: [[PLANE:%.*]] = mul i64 %i, 12
; CHECK-DAG: [[WIDE:%.*]] = sext i32 %j to i64
; CHECK-DAG: [[ROW:%.*]] = mul i64 [[WIDE]], 4
; CHECK: [[SUM:%.*]] = add i64 [[PLANE]], [[ROW]]
; CHECK-NEXT: [[INDEX:%.*]] = add i64 [[SUM]], 1
; CHECK-NEXT: %p = getelementptr inbounds [24 x float], ptr %s, i32 0, i64 [[INDEX]]
  %s = alloca [2 x [3 x [4 x float]]]
  %p = getelementptr inbounds [2 x [3 x [4 x float]]], ptr %s, i32 0, i64 %i, i32 %j, i32 1
  ret ptr %p
}

define ptr @leading_index_and_partial_path(ptr %p, i32 %n) {
; CHECK-LABEL: define {{.*}}@leading_index_and_partial_path(
; CHECK-NEXT: getelementptr [6 x float], ptr %p, i32 %n, i32 3
  %q = getelementptr [2 x [3 x float]], ptr %p, i32 %n, i32 1
  ret ptr %q
}
