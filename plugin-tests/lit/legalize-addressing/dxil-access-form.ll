; On DXIL each access is one GEP from its object with i32 indices, however it was addressed.
;
; RUN: %lower dxil-flatten-arrays %s | FileCheck %s --implicit-check-not='getelementptr i8'

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@g = internal addrspace(3) global [2 x [3 x float]] undef

define float @element_zero() {
; CHECK-LABEL: define {{.*}}@element_zero(
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds [6 x float], ptr addrspace(3) @g, i32 0, i32 0
; CHECK-NEXT: load float, ptr addrspace(3) [[AT]]
  %v = load float, ptr addrspace(3) @g
  ret float %v
}

define float @chain_of_geps(i64 %i) {
; CHECK-LABEL: define {{.*}}@chain_of_geps(
; CHECK: [[ROW:%.*]] = mul i32 {{.*}}, 3
; CHECK-NEXT: [[INDEX:%.*]] = add i32 [[ROW]], 2
; CHECK-NEXT: getelementptr inbounds [6 x float], ptr addrspace(3) @g, i32 0, i32 [[INDEX]]
  %row = getelementptr [3 x float], ptr addrspace(3) @g, i64 %i
  %p = getelementptr i8, ptr addrspace(3) %row, i32 8
  %v = load float, ptr addrspace(3) %p
  ret float %v
}

define void @aligned_byte_offset(i32 %bytes) {
; CHECK-LABEL: define {{.*}}@aligned_byte_offset(
; CHECK-NEXT: [[INDEX:%.*]] = lshr i32 %bytes, 2
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds [6 x float], ptr addrspace(3) @g, i32 0, i32 [[INDEX]]
; CHECK-NEXT: atomicrmw fadd ptr addrspace(3) [[AT]]
  %p = getelementptr i8, ptr addrspace(3) @g, i32 %bytes
  %old = atomicrmw fadd ptr addrspace(3) %p, float 1.0 monotonic, align 4
  ret void
}

define void @pointer_induction(i1 %c) {
; CHECK-LABEL: define {{.*}}@pointer_induction(
; CHECK-NOT: ptr
; CHECK: phi i32
; CHECK-NOT: phi ptr
; CHECK: getelementptr inbounds [6 x float], ptr addrspace(3) @g, i32 0, i32 %
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(3) [ @g, %entry ], [ %next, %loop ]
  store float 1.0, ptr addrspace(3) %p
  %next = getelementptr i8, ptr addrspace(3) %p, i32 4
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @element_count_and_select(i1 %c) {
; CHECK-LABEL: define {{.*}}@element_count_and_select(
; CHECK-NEXT: %s = alloca [6 x float], align
; CHECK-NEXT: select i1 %c, i32
; CHECK: getelementptr inbounds [6 x float], ptr %s, i32 0, i32 %
  %s = alloca [3 x float], i32 2
  %second = getelementptr [3 x float], ptr %s, i32 1
  %p = select i1 %c, ptr %s, ptr %second
  store float 1.0, ptr %p
  ret void
}

define void @struct_field(i32 %i) {
; CHECK-LABEL: define {{.*}}@struct_field(
; CHECK: getelementptr {{.*}}[2 x { i32, float }], ptr %s, i32 0, i32 %i, i32 1
  %s = alloca [2 x { i32, float }]
  %item = getelementptr { i32, float }, ptr %s, i32 %i
  %p = getelementptr i8, ptr %item, i32 4
  store float 1.0, ptr %p
  ret void
}
