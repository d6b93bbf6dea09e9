; The type of a declaration does not bound its size, so a fill of it is not cut short.
;
; RUN: %lower dxil-flatten-arrays %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@g = external addrspace(3) global [0 x i32]

define void @f() {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: {{store i32 0|call void @llvm.memset}}
  call void @llvm.memset.p3.i32(ptr addrspace(3) align 4 @g, i8 0, i32 8, i1 false)
  ret void
}

declare void @llvm.memset.p3.i32(ptr addrspace(3), i8, i32, i1)
