; A transfer becomes accesses even if it is volatile, of unknown length or through a large field.
;
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not=@llvm.mem

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@g = internal global [8 x i32] zeroinitializer
@irregular = internal global { i32, [2000 x float] } zeroinitializer

define void @volatile() {
; CHECK-LABEL: @volatile(
; CHECK-COUNT-2: store volatile i32 0
  call void @llvm.memset.p0.i32(ptr @g, i8 0, i32 8, i1 true)
  ret void
}

define void @counted(i32 %words) {
; CHECK-LABEL: @counted(
; CHECK: [[COUNT:%.*]] = lshr i32 %bytes, 2
; CHECK: icmp ne i32 [[COUNT]], 0
; CHECK: [[ROUND:%.*]] = phi i32
; CHECK: [[AT:%.*]] = getelementptr inbounds [8 x i32], ptr @g, i32 0, i32 [[ROUND]]
; CHECK: store i32 -1, ptr [[AT]]
  %bytes = shl i32 %words, 2
  call void @llvm.memset.p0.i32(ptr @g, i8 -1, i32 %bytes, i1 false)
  ret void
}

define void @counted_move(i32 %to, i32 %words) {
; CHECK-LABEL: @counted_move(
; CHECK: icmp sgt i32
; CHECK: select i1
; CHECK: load i32
  %bytes = shl i32 %words, 2
  %p = getelementptr i32, ptr @g, i32 %to
  call void @llvm.memmove.p0.p0.i32(ptr %p, ptr getelementptr (i8, ptr @g, i32 8), i32 %bytes, i1 false)
  ret void
}

define void @large_field() {
; CHECK-LABEL: @large_field(
; CHECK: store float 0.0
; CHECK: icmp ult i32 {{.*}}, 2000
  call void @llvm.memset.p0.i32(ptr @irregular, i8 0, i32 8004, i1 false)
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
