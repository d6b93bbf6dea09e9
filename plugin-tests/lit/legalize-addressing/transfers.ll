; On DXIL a copy or fill of constant size becomes element accesses, in a loop if it is long.
;
; RUN: %lower dxil-flatten-arrays %s | FileCheck %s --implicit-check-not=@llvm.mem

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@small = internal global [2 x i32] zeroinitializer
@large = internal global [100 x float] zeroinitializer
@declared = external addrspace(3) global [0 x i32]

define void @move_reads_before_it_writes(ptr %p) {
; CHECK-LABEL: define {{.*}}@move_reads_before_it_writes(
; CHECK-COUNT-2: load i32
; CHECK-COUNT-2: store i32
  call void @llvm.memmove.p0.p0.i32(ptr align 4 @small, ptr align 4 %p, i32 8, i1 false)
  ret void
}

define void @fill_repeats_its_byte() {
; CHECK-LABEL: define {{.*}}@fill_repeats_its_byte(
; CHECK-COUNT-2: store i32 16843009
  call void @llvm.memset.p0.i32(ptr align 4 @small, i8 1, i32 8, i1 false)
  ret void
}

define void @overstated_length_stays_inside() {
; CHECK-LABEL: define {{.*}}@overstated_length_stays_inside(
; CHECK-COUNT-2: store i32 0, {{.*}}align 4
; CHECK-NEXT: ret void
  call void @llvm.memset.p0.i32(ptr align 16 @small, i8 0, i32 16, i1 false)
  ret void
}

define void @long_fill() {
; CHECK-LABEL: define {{.*}}@long_fill(
; CHECK: [[I:%.*]] = phi i32
; CHECK-NEXT: getelementptr inbounds [100 x float], ptr @large, i32 0, i32 [[I]]
; CHECK-NEXT: store float 0.0
; CHECK: icmp ult i32 {{.*}}, 100
  call void @llvm.memset.p0.i32(ptr align 4 @large, i8 0, i32 400, i1 false)
  ret void
}

define void @long_overlap_goes_through_a_buffer() {
; CHECK-LABEL: define {{.*}}@long_overlap_goes_through_a_buffer(
; CHECK-NEXT: alloca [99 x i32]
; CHECK-COUNT-2: icmp ult i32 {{.*}}, 99
  call void @llvm.memmove.p0.p0.i32(ptr align 4 getelementptr (i8, ptr @large, i32 4), ptr align 4 @large, i32 396, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
