; An access becomes its buffer plus a zero-extended 32-bit offset, and is otherwise the same access.
;
; RUN: %lower 'promote-buffers<target=offset>' %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @indexed(ptr addrspace(1) %buffer, i16 %n) {
; CHECK-LABEL: define {{.*}}@indexed(
; CHECK: [[BYTES:%.*]] = mul i32 {{.*}}, 4
; CHECK-NEXT: [[WIDE:%.*]] = zext i32 [[BYTES]] to i64
; CHECK-NEXT: [[AT:%.*]] = getelementptr i8, ptr addrspace(1) %buffer, i64 [[WIDE]]
; CHECK-NEXT: store atomic volatile i32 1, ptr addrspace(1) [[AT]] syncscope("workgroup") release, align 8, !nontemporal
  %i = zext i16 %n to i64
  %p = getelementptr i32, ptr addrspace(1) %buffer, i64 %i
  store atomic volatile i32 1, ptr addrspace(1) %p syncscope("workgroup") release, align 8, !nontemporal !{i32 1}
  ret void
}

define spir_kernel void @proven_by_a_branch(ptr addrspace(2) %constants, i64 %i) {
; CHECK-LABEL: define {{.*}}@proven_by_a_branch(
; CHECK: zext i32
; CHECK-NEXT: getelementptr i8, ptr addrspace(2) %constants
  %inside = icmp ult i64 %i, 100
  br i1 %inside, label %read, label %done
read:
  %p = getelementptr i32, ptr addrspace(2) %constants, i64 %i
  load volatile i32, ptr addrspace(2) %p
  br label %done
done:
  ret void
}

define spir_kernel void @proven_by_an_assumption(ptr addrspace(1) %buffer, i64 %i) {
; CHECK-LABEL: define {{.*}}@proven_by_an_assumption(
; CHECK: zext i32
; CHECK-NEXT: getelementptr i8, ptr addrspace(1) %buffer
  %inside = icmp ult i64 %i, 100
  call void @llvm.assume(i1 %inside)
  %p = getelementptr i32, ptr addrspace(1) %buffer, i64 %i
  store i32 1, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @select(ptr addrspace(1) %buffer, i1 %c) {
; CHECK-LABEL: define {{.*}}@select(
; CHECK-NEXT: select i1 %c, i32 0, i32 1
; CHECK-NEXT: mul i32 {{.*}}, 12
  %later = getelementptr i32, ptr addrspace(1) %buffer, i64 3
  %p = select i1 %c, ptr addrspace(1) %buffer, ptr addrspace(1) %later
  store i32 1, ptr addrspace(1) %p
  ret void
}

declare void @llvm.assume(i1)
