; A copy or fill of packed storage shrinks with it, or goes in pieces if only one side is packed.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

@a = internal global [2 x <3 x float>] zeroinitializer
@b = internal global [2 x <3 x float>] zeroinitializer
@imported = internal global [2 x <3 x float>] zeroinitializer

define void @in_step() {
; CHECK-LABEL: define {{.*}}@in_step(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i32(ptr align 4 @a, ptr align 4 @b, i32 24,
; CHECK-NEXT: @llvm.memmove.p0.p0.i32(ptr align 4 @b, ptr align 4 @a, i32 12,
; CHECK-NEXT: @llvm.memset.p0.i32(ptr align 4 @a, i8 0, i32 24,
  call void @llvm.memcpy.p0.p0.i32(ptr align 16 @a, ptr align 16 @b, i32 32, i1 false)
  call void @llvm.memmove.p0.p0.i32(ptr align 16 @b, ptr align 16 @a, i32 16, i1 false)
  call void @llvm.memset.p0.i32(ptr align 16 @a, i8 0, i32 32, i1 false)
  ret void
}

define void @padding_is_skipped(ptr %p) {
; CHECK-LABEL: define {{.*}}@padding_is_skipped(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i32(ptr align 4 @imported, ptr align 16 %p, i32 12,
; CHECK-NEXT: [[SECOND:%.*]] = getelementptr inbounds i8, ptr %p, i32 16
; CHECK-NEXT: @llvm.memcpy.p0.p0.i32({{.*}}(i8, ptr @imported, i32 12), ptr align 16 [[SECOND]], i32 12,
; CHECK-NEXT: ret void
  call void @llvm.memcpy.p0.p0.i32(ptr align 16 @imported, ptr align 16 %p, i32 32, i1 false)
  ret void
}

define void @padding_reads_as_zero(ptr %p) {
; CHECK-LABEL: define {{.*}}@padding_reads_as_zero(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i32(ptr align 16 %p, ptr align 4 @a, i32 12,
; CHECK-NEXT: [[PADDING:%.*]] = getelementptr inbounds i8, ptr %p, i32 12
; CHECK-NEXT: @llvm.memset.p0.i32(ptr align 4 [[PADDING]], i8 0, i32 4,
  call void @llvm.memcpy.p0.p0.i32(ptr align 16 %p, ptr align 16 @a, i32 16, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
