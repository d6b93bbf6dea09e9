; A copy through a buffer is an access too, and has a remark when it is left alone.
;
; RUN: %remarks 'promote-buffers<target=offset>' %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

; CHECK: not promoted: it is a copy or a fill, not one access

define spir_kernel void @f(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 8, i1 false)
  ret void
}

declare void @llvm.memcpy.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)
