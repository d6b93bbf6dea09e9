; With displacement each buffer gets an i32 parameter that is added to its offsets, unless the
; module itself calls the kernel.
;
; DEFINE: %{passes} = 'promote-buffers<target=offset;assume-small-buffers;displacement>'
; RUN: %lower %{passes} %s | FileCheck %s
; RUN: %remarks %{passes} %s | FileCheck %s --check-prefix=REMARK

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @f(ptr addrspace(1) %buffer, i32 %i) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-SAME: ptr addrspace(1) %buffer, i32 %i, i32 [[DISPLACEMENT:%[^)]*]])
; CHECK-NEXT: [[WIDE:%.*]] = zext i32 [[DISPLACEMENT]] to i64
; CHECK-NEXT: [[BACK:%.*]] = sub i64 0, [[WIDE]]
; CHECK-NEXT: [[START:%.*]] = getelementptr i8, ptr addrspace(1) %buffer, i64 [[BACK]]
; CHECK: add i32 %i, [[DISPLACEMENT]]
; CHECK: getelementptr i8, ptr addrspace(1) [[START]]
  %p = getelementptr i8, ptr addrspace(1) %buffer, i32 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @called(ptr addrspace(1) %buffer) {
; CHECK-LABEL: define {{.*}}@called(
; CHECK-SAME: ptr addrspace(1) %buffer)
; REMARK: store not promoted: the module calls the kernel, and has no displacement to pass
  store i8 1, ptr addrspace(1) %buffer
  ret void
}

define spir_func void @caller(ptr addrspace(1) %buffer) {
  call spir_func void @called(ptr addrspace(1) %buffer)
  ret void
}
