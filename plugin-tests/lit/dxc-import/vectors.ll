; DXC aligns a vector like one lane, and gives each bool a cell of its own.
;
; RUN: %lower dxc-import %s | FileCheck %s

target datalayout = "e-p:32:32-i1:32"
target triple = "dxil-ms-dx"

define void @f(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: load <4 x float>, ptr %p, align 4
; CHECK-COUNT-2: load i1
  %v = load <4 x float>, ptr %p
  %b = load <2 x i1>, ptr %q
  call void @use(<4 x float> %v, <2 x i1> %b)
  ret void
}

declare void @use(<4 x float>, <2 x i1>)
