; Storage is packed through every kind of use that is understood, and no access keeps an alignment
; that the new stride has lost.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s --implicit-check-not='[4 x float]' --implicit-check-not='[4 x i32]'

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

@shared = internal addrspace(3) global [4 x <3 x i32>] undef
@a = internal global [4 x <3 x float>] zeroinitializer
@b = internal global [4 x <3 x float>] zeroinitializer

define <3 x float> @typed(i32 %i) {
; CHECK-LABEL: define {{.*}}@typed(
; CHECK-NEXT: %p = getelementptr [4 x [3 x float]], ptr @a, i32 0, i32 %i
; CHECK-NEXT: load <3 x float>, ptr %p, align 4
  %p = getelementptr [4 x <3 x float>], ptr @a, i32 0, i32 %i
  %v = load <3 x float>, ptr %p, align 16
  ret <3 x float> %v
}

define float @stride_hidden_in_the_index(i32 %i) {
; CHECK-LABEL: define {{.*}}@stride_hidden_in_the_index(
; CHECK-NEXT: %row = getelementptr [4 x [3 x float]], ptr @a, i32 0, i32 %i
; CHECK-NEXT: %p = getelementptr [3 x float], ptr %row, i32 0, i32 2
  %bytes = shl nsw i32 %i, 4
  %row = getelementptr i8, ptr @a, i32 %bytes
  %p = getelementptr i8, ptr %row, i32 8
  %v = load float, ptr %p
  ret float %v
}

define float @bounded_lane(i32 %j) {
; CHECK-LABEL: define {{.*}}@bounded_lane(
; CHECK: %p = getelementptr [4 x [3 x float]], ptr @a, i32 0, i32 2, i32 %lane
  %lane = and i32 %j, 1
  %p = getelementptr [4 x <3 x float>], ptr @a, i32 0, i32 2, i32 %lane
  %v = load float, ptr %p
  ret float %v
}

define void @atomic_behind_a_cast(i32 %i) {
; CHECK-LABEL: define {{.*}}@atomic_behind_a_cast(
; CHECK-NEXT: %p = getelementptr [3 x i32], ptr addrspacecast (ptr addrspace(3) @shared to ptr), i32 %i, i32 1
; CHECK-NEXT: atomicrmw add ptr %p, i32 1 seq_cst, align 4
  %p = getelementptr <3 x i32>, ptr addrspacecast (ptr addrspace(3) @shared to ptr), i32 %i, i32 1
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}

define void @select_phi_and_compare(i1 %c) {
; CHECK-LABEL: define {{.*}}@select_phi_and_compare(
; CHECK: %start = select i1 %c, ptr @a, ptr @b
; CHECK: %end = getelementptr [3 x float], ptr %start, i32 4
; CHECK: %p = phi ptr [ %start, %entry ], [ %next, %loop ]
; CHECK: %next = getelementptr [3 x float], ptr %p, i32 1
; CHECK-NEXT: icmp eq ptr %next, %end
entry:
  %start = select i1 %c, ptr @a, ptr @b
  %end = getelementptr i8, ptr %start, i32 64
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  store float 1.0, ptr %p
  %next = getelementptr i8, ptr %p, i32 16
  %last = icmp eq ptr %next, %end
  br i1 %last, label %done, label %loop
done:
  ret void
}

define void @lifetime_and_element_count(i32 %n) {
; CHECK-LABEL: define {{.*}}@lifetime_and_element_count(
; CHECK-NEXT: %s = alloca [3 x float], i32 %n
; CHECK-NEXT: call void @llvm.lifetime.start.p0({{(i64 -1, )?}}ptr %s)
; CHECK-NEXT: %p = getelementptr [3 x float], ptr %s, i32 2
  %s = alloca <3 x float>, i32 %n
  call void @llvm.lifetime.start.p0(i64 -1, ptr %s)
  %p = getelementptr i8, ptr %s, i32 32
  store float 1.0, ptr %p
  ret void
}

declare void @llvm.lifetime.start.p0(i64, ptr)
