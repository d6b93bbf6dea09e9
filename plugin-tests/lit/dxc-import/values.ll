; Initializers, casts, loads and stores of whole matrices become flat lists of elements. Only the
; casts between orientations reorder.
;
; RUN: %lower dxc-import %s | FileCheck %s --implicit-check-not='{{dx.hl.(init|cast|matldst)}}'

target triple = "dxil-ms-dx"

%class.matrix.int.2.3 = type { [2 x <3 x i32>] }
%class.matrix.float.2.2 = type { [2 x <2 x float>] }
%class.matrix.bool.1.2 = type { [1 x <2 x i1>] }

define <6 x i32> @to_column_major() {
; CHECK-LABEL: define {{.*}}@to_column_major(
; CHECK-NEXT: ret <6 x i32> <i32 1, i32 4, i32 2, i32 5, i32 3, i32 6>
  %rows = call %class.matrix.int.2.3 @"dx.hl.init.rn.vector"(i32 0, <6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>)
  %columns = call %class.matrix.int.2.3 @"dx.hl.cast.rowMatToColMat"(i32 7, %class.matrix.int.2.3 %rows)
  %r = call <6 x i32> @"dx.hl.cast.colMatToVec"(i32 4, %class.matrix.int.2.3 %columns)
  ret <6 x i32> %r
}

define <6 x i32> @to_row_major() {
; CHECK-LABEL: define {{.*}}@to_row_major(
; CHECK-NEXT: ret <6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>
  %columns = call %class.matrix.int.2.3 @"dx.hl.init.rn.scalars"(i32 0, i32 1, i32 4, i32 2, i32 5, i32 3, i32 6)
  %rows = call %class.matrix.int.2.3 @"dx.hl.cast.colMatToRowMat"(i32 6, %class.matrix.int.2.3 %columns)
  %r = call <6 x i32> @"dx.hl.cast.rowMatToVec"(i32 5, %class.matrix.int.2.3 %rows)
  ret <6 x i32> %r
}

define void @top_left_from_unsigned(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@top_left_from_unsigned(
; CHECK-NOT: ptr %p, i32 2
; CHECK: getelementptr inbounds i32, ptr %p, i32 4
; CHECK-NOT: ptr %p, i32 5
; CHECK-COUNT-4: uitofp i32
; CHECK-COUNT-4: store float
  %m = call %class.matrix.int.2.3 @"dx.hl.matldst.rowLoad"(i32 2, ptr %p)
  %f = call %class.matrix.float.2.2 @"dx.hl.cast.fromUnsigned"(i32 2, %class.matrix.int.2.3 %m)
  call void @"dx.hl.matldst.rowStore"(i32 3, ptr %q, %class.matrix.float.2.2 %f)
  ret void
}

define void @splat_of_bool(ptr %p, float %x) {
; CHECK-LABEL: define {{.*}}@splat_of_bool(
; CHECK-NEXT: [[TRUTH:%.*]] = fcmp une float %x, 0.0
; CHECK: [[CELL:%.*]] = zext i1 [[TRUTH]] to i32
; CHECK-NEXT: store i32 [[CELL]], ptr %p
; CHECK: store i32
  %m = call %class.matrix.bool.1.2 @"dx.hl.cast.default"(i32 0, float %x)
  %same = call %class.matrix.bool.1.2 @"dx.hl.matldst.colStore"(i32 1, ptr %p, %class.matrix.bool.1.2 %m)
  ret void
}

define void @other_consumer_gets_a_struct(ptr %p) {
; CHECK-LABEL: define {{.*}}@other_consumer_gets_a_struct(
; CHECK-COUNT-2: icmp ne i32
; CHECK: %m = insertvalue %class.matrix.bool.1.2
; CHECK-NEXT: @use(%class.matrix.bool.1.2 %m)
  %m = call %class.matrix.bool.1.2 @"dx.hl.matldst.colLoad"(i32 0, ptr %p)
  call void @use(%class.matrix.bool.1.2 %m)
  ret void
}

declare %class.matrix.int.2.3 @"dx.hl.init.rn.vector"(i32, <6 x i32>)
declare %class.matrix.int.2.3 @"dx.hl.cast.rowMatToColMat"(i32, %class.matrix.int.2.3)
declare <6 x i32> @"dx.hl.cast.colMatToVec"(i32, %class.matrix.int.2.3)
declare %class.matrix.int.2.3 @"dx.hl.init.rn.scalars"(i32, i32, i32, i32, i32, i32, i32)
declare %class.matrix.int.2.3 @"dx.hl.cast.colMatToRowMat"(i32, %class.matrix.int.2.3)
declare <6 x i32> @"dx.hl.cast.rowMatToVec"(i32, %class.matrix.int.2.3)
declare %class.matrix.int.2.3 @"dx.hl.matldst.rowLoad"(i32, ptr)
declare %class.matrix.float.2.2 @"dx.hl.cast.fromUnsigned"(i32, %class.matrix.int.2.3)
declare void @"dx.hl.matldst.rowStore"(i32, ptr, %class.matrix.float.2.2)
declare %class.matrix.bool.1.2 @"dx.hl.cast.default"(i32, float)
declare %class.matrix.bool.1.2 @"dx.hl.matldst.colStore"(i32, ptr, %class.matrix.bool.1.2)
declare %class.matrix.bool.1.2 @"dx.hl.matldst.colLoad"(i32, ptr)
declare void @use(%class.matrix.bool.1.2)
