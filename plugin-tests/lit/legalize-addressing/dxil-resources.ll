; On DXIL the back end resolves the offsets into a resource, but cannot follow a choice of pointers.
; In a constant buffer it takes a run-time offset for a number of rows, so each place keeps its own GEP.
;
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not='i8]'

target datalayout = "e-p:32:32"
target triple = "dxil-pc-shadermodel6.5-library"

@colour = external addrspace(2) global <4 x i32>
@rows = external addrspace(2) global [4 x <4 x i32>]

define i32 @one_of_two_lanes(i1 %c) {
; CHECK-LABEL: @one_of_two_lanes(
; CHECK: load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @colour, i32 8)
; CHECK: load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @colour, i32 12)
; CHECK: phi i32
  %p = select i1 %c, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @colour, i32 8), ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @colour, i32 12)
  %x = load i32, ptr addrspace(2) %p
  ret i32 %x
}

define i32 @a_row_or_a_lane(i1 %c, i32 %i) {
; CHECK-LABEL: @a_row_or_a_lane(
; CHECK-DAG: getelementptr <4 x i32>, ptr addrspace(2) @rows, i32 %
; CHECK-DAG: load i32, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @rows, i32 4)
entry:
  br i1 %c, label %row, label %join
row:
  %j = add i32 %i, 1
  %at = getelementptr <4 x i32>, ptr addrspace(2) @rows, i32 %j
  br label %join
join:
  %p = phi ptr addrspace(2) [ %at, %row ], [ getelementptr (i8, ptr addrspace(2) @rows, i32 4), %entry ]
  %x = load i32, ptr addrspace(2) %p
  ret i32 %x
}

; This is what is left when the optimizer has kept a struct's padding in a variable.
define void @only_a_lifetime() {
; CHECK-LABEL: @only_a_lifetime(
; CHECK-NEXT: ret void
  %padding = alloca [6 x i8]
  call void @llvm.lifetime.start.p0(i64 6, ptr %padding)
  ret void
}

declare void @llvm.lifetime.start.p0(i64, ptr)
