; Each buffer gets an i32 parameter for its handle, after any displacements, and its accesses become
; calls that carry the alignment and volatility. An atomic has no such call.
;
; RUN: %lower 'promote-buffers<target=intel;bindless>' %s | FileCheck %s
; RUN: %remarks 'promote-buffers<target=intel;bindless>' %s | FileCheck %s --check-prefix=REMARK
; RUN: %lower 'promote-buffers<target=intel;bindless;displacement;assume-small-buffers>' %s \
; RUN:   | FileCheck %s --check-prefix=DISPLACED

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @f(ptr addrspace(1) align 16 %buffer) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-SAME: %buffer, i32 [[NUMBER:%[0-9]+]])
; CHECK-NEXT: [[HANDLE:%.*]] = inttoptr i32 [[NUMBER]] to ptr addrspace(2490368)
; CHECK-NEXT: %v = call <2 x float> @llvm.genx.GenISA.ldrawvector.indexed.v2f32.p2490368({{.*}} [[HANDLE]], i32 0, i32 16, i1 false)
; CHECK-NEXT: call void @llvm.genx.GenISA.storeraw.indexed.p2490368.i32({{.*}} [[HANDLE]], i32 4, i32 7, i32 4, i1 true)
; CHECK-NEXT: atomicrmw add ptr addrspace(1) %buffer
; REMARK: atomicrmw not promoted: no bindless intrinsic can express it
  %v = load <2 x float>, ptr addrspace(1) %buffer, align 16
  %p = getelementptr i32, ptr addrspace(1) %buffer, i32 1
  store volatile i32 7, ptr addrspace(1) %p
  atomicrmw add ptr addrspace(1) %buffer, i32 1 monotonic
  call void @use(<2 x float> %v)
  ret void
}

; The displacement moves the offset, never the handle.
define spir_kernel void @two(ptr addrspace(1) %a, ptr addrspace(1) align 4 %b) {
; DISPLACED-LABEL: define {{.*}}@two(
; DISPLACED-SAME: %b, i32 %0, i32 %1, i32 %2, i32 %3)
; DISPLACED-NEXT: [[B:%.*]] = inttoptr i32 %3 to ptr addrspace(2490368)
; DISPLACED-NEXT: storeraw{{.*}}(ptr addrspace(2490368) [[B]], i32 %1, i32 5, i32 4, i1 false)
; DISPLACED-NEXT: ret void
  store i32 5, ptr addrspace(1) %b
  ret void
}

declare void @use(<2 x float>)
