; A transfer stays if it is volatile, of unknown length, from a constant buffer or too irregular.
;
; RUN: %unchanged dxil-flatten-arrays %s
; RUN: %remarks dxil-flatten-arrays %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: transfer kept whole: one element of the storage has too many parts to unroll
@g = internal global [2 x i32] zeroinitializer
@irregular = internal global { i32, [2000 x float] } zeroinitializer

define void @f(i32 %n, ptr addrspace(2) %constants) {
  call void @llvm.memset.p0.i32(ptr @g, i8 0, i32 8, i1 true)
  call void @llvm.memset.p0.i32(ptr @g, i8 0, i32 %n, i1 false)
  call void @llvm.memcpy.p0.p2.i32(ptr @g, ptr addrspace(2) %constants, i32 8, i1 false)
  call void @llvm.memset.p0.i32(ptr @irregular, i8 0, i32 8004, i1 false)
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.memcpy.p0.p2.i32(ptr, ptr addrspace(2), i32, i1)
