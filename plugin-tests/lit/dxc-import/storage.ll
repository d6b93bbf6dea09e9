; DXC's matrices become flat arrays in storage order wherever they live, with bools as i32.
;
; RUN: %lower dxc-import %s | FileCheck %s
;
; A pass that looks at bytes does this much of the import when it runs alone.
; RUN: %lower dxil-matrix-lowering %s | FileCheck %s
; RUN: %lower dxil-data-scalarization %s | FileCheck %s --check-prefix=ALONE
; RUN: %lower dxil-flatten-arrays %s | FileCheck %s --check-prefix=ALONE
; RUN: %lower scalarize-aggregates %s | FileCheck %s --check-prefix=ALONE
; RUN: %lower spirv-split-data %s | FileCheck %s --check-prefix=ALONE
; ALONE: @bools = internal global [2 x i32] [i32 1, i32 0]

target triple = "dxil-ms-dx"

%class.matrix.int.2.2 = type { [2 x <2 x i32>] }
%class.matrix.bool.1.2 = type { [1 x <2 x i1>] }
; CHECK: %struct.S.scalar = type { float, [4 x i32], [3 x float] }
%struct.S = type { float, %class.matrix.int.2.2, <3 x float> }
; CHECK: @static = internal global [4 x i32] [i32 1, i32 3, i32 2, i32 4]
@static = internal global %class.matrix.int.2.2 { [2 x <2 x i32>] [<2 x i32> <i32 1, i32 3>, <2 x i32> <i32 2, i32 4>] }
; CHECK: @bools = internal global [2 x i32] [i32 1, i32 0]
@bools = internal global %class.matrix.bool.1.2 { [1 x <2 x i1>] [<2 x i1> <i1 1, i1 0>] }
; CHECK: @shared = addrspace(3) global [5 x [4 x i32]] undef
@shared = addrspace(3) global [5 x %class.matrix.int.2.2] undef

define void @member(ptr sret(%class.matrix.int.2.2) %out) {
; CHECK-LABEL: define {{.*}}@member(
; CHECK-SAME: ptr sret([4 x i32])
; CHECK-NEXT: %s = alloca %struct.S.scalar
; CHECK-NEXT: %m = getelementptr %struct.S.scalar, ptr %s, i32 0, i32 1
; CHECK-COUNT-4: load i32
; CHECK-COUNT-4: store i32
  %s = alloca %struct.S
  %m = getelementptr %struct.S, ptr %s, i32 0, i32 1
  %v = load %class.matrix.int.2.2, ptr %m
  store %class.matrix.int.2.2 %v, ptr %out
  ret void
}
