; A boundary stays as it is, and has a remark that gives the reason.
;
; RUN: %unchanged dxil-scalarizer %s
; RUN: %remarks dxil-scalarizer %s | FileCheck %s
; RUN: %remarks dxil-scalarizer %s | count 10

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK-DAG: remark: {{.*}} <2 x i32> parameter kept whole: it is part of a function's signature
; CHECK-DAG: remark: {{.*}} vector call kept whole: it is passed to or returned by a call
; CHECK-DAG: remark: {{.*}} vector call kept whole: it is an operand or result of inline assembly
; CHECK-DAG: remark: {{.*}} vector call kept whole: the intrinsic is not lane-wise
; CHECK-DAG: remark: {{.*}} vector store kept whole: the access is volatile
; CHECK-DAG: remark: {{.*}} vector load kept whole: it is in a resource, a constant buffer or an interface
; CHECK-DAG: remark: {{.*}} vector store kept whole: it is in a resource
; CHECK-DAG: remark: {{.*}} vector va_arg kept whole: the instruction has no scalar form
; CHECK-DAG: remark: {{.*}} vector extractvalue kept whole: it is a member of a struct or an array
; CHECK-DAG: remark: {{.*}} vector ret kept whole: it is part of a function's signature

define <2 x i32> @f(<2 x i32> %v, ptr %p, ptr addrspace(2) %constants) {
  call void @use(<2 x i32> %v)
  call void asm sideeffect "", "r"(<2 x i32> %v)
  call void @llvm.dx.unheard.of(<2 x i32> %v)
  store volatile <2 x i32> %v, ptr %p
  %c = load <2 x i32>, ptr addrspace(2) %constants
  %element = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2i32_1_0t(target("dx.RawBuffer", <2 x i32>, 1, 0) poison, i32 0)
  %inside = getelementptr i8, ptr %element, i32 8
  store <2 x i32> %c, ptr %inside
  %next = va_arg ptr %p, <2 x i32>
  %pair = call { <2 x i32>, i32 } @make()
  %r = extractvalue { <2 x i32>, i32 } %pair, 0
  ret <2 x i32> %r
}

declare void @use(<2 x i32>)
declare void @llvm.dx.unheard.of(<2 x i32>)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2i32_1_0t(target("dx.RawBuffer", <2 x i32>, 1, 0), i32)
declare { <2 x i32>, i32 } @make()
