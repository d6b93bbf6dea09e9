; The copies and fills that the back end refuses, or takes for something else.
;
; RUN: %lower spirv-fit-transfers %s -mtriple=spirv64 | FileCheck %s
; RUN: %unchanged spirv-fit-transfers %s -mtriple=x86_64

; CHECK-LABEL: @empty(
; CHECK-NEXT: ret void
define void @empty(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: @inline(
; CHECK-NEXT: call void @llvm.memcpy.p0.p0.{{.*}}%to, {{.*}}%from, {{.*}} 8, i1 false)
; CHECK-NEXT: call void @llvm.memset.p0.{{.*}}%from, i8 1, {{.*}} 8, i1 false)
define void @inline(ptr %to, ptr %from) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  call void @llvm.memset.inline.p0.i64(ptr %from, i8 1, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @moves(
; CHECK-NEXT: [[SLOT:%.*]] = alloca [3 x i32]
; CHECK-NEXT: call void @llvm.memcpy.{{.*}} [[SLOT]], {{.*}}%from, {{.*}} 10, i1 false)
; CHECK-NEXT: call void @llvm.memcpy.{{.*}}%to, {{.*}} [[SLOT]], {{.*}} 10, i1 false)
; CHECK-NEXT: [[LENGTH:%.*]] = freeze i64 1000
; CHECK-NEXT: call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 [[LENGTH]], i1 false)
define void @moves(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 10, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 1000, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
