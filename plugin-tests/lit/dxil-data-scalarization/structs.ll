; A private struct is packed with its accesses. A visible one gets fillers, so its fields stay put.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

%S = type { float, <3 x float>, i32 }
; CHECK-DAG: %S.packed = type { float, [3 x float], i32 }
; CHECK-DAG: %S.scalar = type { float, [3 x i32], [4 x float], i32, [3 x i32] }
; CHECK: @private = internal global %S.packed { float 1.000000e+00, [3 x float] zeroinitializer, i32 7 }
; CHECK: @visible = global %S.scalar { float 1.000000e+00, [3 x i32] zeroinitializer, [4 x float] zeroinitializer, i32 7, [3 x i32] zeroinitializer }, align 16
@private = internal global %S { float 1.0, <3 x float> zeroinitializer, i32 7 }
@visible = global %S { float 1.0, <3 x float> zeroinitializer, i32 7 }

define i32 @by_byte_offset() {
; CHECK-LABEL: define {{.*}}@by_byte_offset(
; CHECK-NEXT: load i32, {{.*}}(%S.packed, ptr @private, i32 0, i32 2)
  %v = load i32, ptr getelementptr (i8, ptr @private, i32 32)
  ret i32 %v
}

define ptr @into_unknown_storage(ptr %p, i32 %i) {
; CHECK-LABEL: define {{.*}}@into_unknown_storage(
; CHECK-NEXT: %q = getelementptr inbounds %S.scalar, ptr %p, i32 %i, i32 2, i32 1
  %q = getelementptr inbounds %S, ptr %p, i32 %i, i32 1, i32 1
  ret ptr %q
}
