; Every index of a path is in range whenever the access is in bounds, even where the constant part of
; an offset points into another row or field than the access does.
;
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not='getelementptr i8'

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

; Words hold the same bytes as the old initializer.
; CHECK: @mixed = {{.*}} [3 x i32] [i32 7, i32 1065353216, i32 1073741824]
@mixed = internal addrspace(10) global { i32, [2 x float] } { i32 7, [2 x float] [float 1.0, float 2.0] }

; m[1][x - 1] starts from the end of row 0, so the rows are joined.
define i32 @across_rows(i32 %x) {
; CHECK-LABEL: define {{.*}}@across_rows(
; CHECK-NEXT: %m = alloca [8 x i32]
; CHECK-NEXT: [[INDEX:%.*]] = add i32 %x, 3
; CHECK-NEXT: getelementptr {{.*}}[8 x i32], ptr %m, i32 0, i32 [[INDEX]]
  %m = alloca [2 x [4 x i32]]
  %before = getelementptr i8, ptr %m, i32 12
  %p = getelementptr i32, ptr %before, i32 %x
  %r = load i32, ptr %p
  ret i32 %r
}

; An index that is known to stay in its row keeps the rows.
define i32 @within_a_row(i32 %x) {
; CHECK-LABEL: define {{.*}}@within_a_row(
; CHECK: getelementptr {{.*}}[2 x [4 x i32]], ptr %m, i32 0, i32 1, i32 %column
  %m = alloca [2 x [4 x i32]]
  %column = and i32 %x, 3
  %row = getelementptr i8, ptr %m, i32 16
  %p = getelementptr i32, ptr %row, i32 %column
  %r = load i32, ptr %p
  ret i32 %r
}

; s.b[x - 1] starts from s.a, so the struct is held as words.
define float @across_fields(i32 %x) {
; CHECK-LABEL: define {{.*}}@across_fields(
; CHECK-NEXT: %s = alloca [4 x i32]
; CHECK-NEXT: [[AT:%.*]] = getelementptr {{.*}}[4 x i32], ptr %s, i32 0, i32 %x
; CHECK-NEXT: [[WORD:%.*]] = load i32, ptr [[AT]]
; CHECK-NEXT: %r = bitcast i32 [[WORD]] to float
  %s = alloca { i32, [3 x float] }
  %p = getelementptr float, ptr %s, i32 %x
  %r = load float, ptr %p
  ret float %r
}

; A byte offset into an array of structs is divided by their size.
define i32 @offset_in_bytes(i32 %i) {
; CHECK-LABEL: define {{.*}}@offset_in_bytes(
; CHECK: getelementptr {{.*}}[4 x { float, i32, float }], ptr %items, i32 0, i32 %i, i32 1
  %items = alloca [4 x { float, i32, float }]
  %start = mul nsw i32 %i, 12
  %item = getelementptr i8, ptr %items, i32 %start
  %p = getelementptr i8, ptr %item, i32 4
  %r = load i32, ptr %p
  ret i32 %r
}

; A global becomes words too.
define i32 @initializer(i32 %x) {
; CHECK-LABEL: define {{.*}}@initializer(
; CHECK-NEXT: getelementptr {{.*}}[3 x i32], ptr addrspace(10) @mixed, i32 0, i32 %x
  %p = getelementptr i32, ptr addrspace(10) @mixed, i32 %x
  %r = load i32, ptr addrspace(10) %p
  ret i32 %r
}

; Without a type for bytes, one is cut from its word.
define i32 @one_byte(i32 %x) {
; CHECK-LABEL: define {{.*}}@one_byte(
; CHECK: [[INDEX:%.*]] = lshr i32 %x, 2
; CHECK-NEXT: [[BYTE:%.*]] = and i32 %x, 3
; CHECK-NEXT: getelementptr {{.*}}[4 x i32], ptr %words, i32 0, i32 [[INDEX]]
; CHECK-NEXT: [[BITS:%.*]] = mul i32 [[BYTE]], 8
; CHECK-NEXT: [[WORD:%.*]] = load i32
; CHECK-NEXT: [[LOW:%.*]] = lshr i32 [[WORD]], [[BITS]]
; CHECK-NEXT: %r = and i32 [[LOW]], 255
  %words = alloca [4 x i32]
  %p = getelementptr i8, ptr %words, i32 %x
  %byte = load i8, ptr %p
  %r = zext i8 %byte to i32
  ret i32 %r
}
