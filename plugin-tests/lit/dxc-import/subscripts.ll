; An access through a subscript happens where its user stands, and touches only the elements that it
; names.
;
; RUN: %lower dxc-import %s | FileCheck %s --implicit-check-not=dx.hl

target triple = "dxil-ms-dx"

define <3 x float> @row(ptr %m, i32 %a, i32 %b, i32 %c) {
; CHECK-LABEL: define {{.*}}@row(
; CHECK-NEXT: call void @barrier()
; CHECK-NEXT: getelementptr inbounds float, ptr %m, i32 %a
; CHECK-NEXT: %v.i0 = load float
; CHECK-NEXT: getelementptr inbounds float, ptr %m, i32 %b
; CHECK-NEXT: %v.i1 = load float
; CHECK-NEXT: getelementptr inbounds float, ptr %m, i32 %c
; CHECK-NEXT: %v.i2 = load float
  %row = call ptr @"dx.hl.subscript.colMajor[].rn.<3 x float>* (i32, %class.matrix.float.2.3*, i32, i32, i32)"(i32 1, ptr %m, i32 %a, i32 %b, i32 %c)
  call void @barrier()
  %v = load <3 x float>, ptr %row
  ret <3 x float> %v
}

define void @run_time_column(ptr %m, i32 %j) {
; CHECK-LABEL: define {{.*}}@run_time_column(
; CHECK-NEXT: [[SECOND:%.*]] = icmp eq i32 %j, 1
; CHECK-NEXT: [[POSITION:%.*]] = select i1 [[SECOND]], i32 3, i32 2
; CHECK-NEXT: %p = getelementptr inbounds i32, ptr %m, i32 [[POSITION]]
; CHECK-NEXT: store i32 9, ptr %p
; CHECK-NEXT: ret void
  %row = call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr %m, i32 2, i32 3)
  %p = getelementptr <2 x i32>, ptr %row, i32 0, i32 %j
  store i32 9, ptr %p
  ret void
}

define void @swizzle(ptr %m) {
; CHECK-LABEL: define {{.*}}@swizzle(
; CHECK-NEXT: getelementptr inbounds i32, ptr %m, i32 3
; CHECK-NEXT: store i32 7
; CHECK-NEXT: store i32 8, ptr %m
; CHECK-NEXT: ret void
  %pair = call ptr @"dx.hl.subscript.colMajor_m.rn.<2 x i32>* (i32, %class.matrix.int.2.2*, <2 x i32>)"(i32 3, ptr %m, <2 x i32> <i32 3, i32 0>)
  store <2 x i32> <i32 7, i32 8>, ptr %pair
  ret void
}

define void @one_element_feeds_anything(ptr addrspace(3) %m) {
; CHECK-LABEL: define {{.*}}@one_element_feeds_anything(
; CHECK-NEXT: %p = getelementptr inbounds i32, ptr addrspace(3) %m, i32 2
; CHECK-NEXT: atomicrmw add ptr addrspace(3) %p
  %p = call ptr addrspace(3) @"dx.hl.subscript.rowMajor_m.rn.i32 addrspace(3)* (i32, %class.matrix.int.2.2 addrspace(3)*, <1 x i32>)"(i32 4, ptr addrspace(3) %m, <1 x i32> <i32 2>)
  %old = atomicrmw add ptr addrspace(3) %p, i32 1 monotonic
  ret void
}

define i1 @bool_cell(ptr %m) {
; CHECK-LABEL: define {{.*}}@bool_cell(
; CHECK-NEXT: getelementptr inbounds i32, ptr %m, i32 1
; CHECK-NEXT: [[CELL:%.*]] = load i32
; CHECK-NEXT: %v = icmp ne i32 [[CELL]], 0
  %p = call ptr @"dx.hl.subscript.rowMajor_m.rn.i1* (i32, %class.matrix.bool.2.2*, <1 x i32>)"(i32 4, ptr %m, <1 x i32> <i32 1>)
  %v = load i1, ptr %p
  ret i1 %v
}

declare ptr @"dx.hl.subscript.colMajor[].rn.<3 x float>* (i32, %class.matrix.float.2.3*, i32, i32, i32)"(i32, ptr, i32, i32, i32)
declare void @barrier()
declare ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32, ptr, i32, i32)
declare ptr @"dx.hl.subscript.colMajor_m.rn.<2 x i32>* (i32, %class.matrix.int.2.2*, <2 x i32>)"(i32, ptr, <2 x i32>)
declare ptr addrspace(3) @"dx.hl.subscript.rowMajor_m.rn.i32 addrspace(3)* (i32, %class.matrix.int.2.2 addrspace(3)*, <1 x i32>)"(i32, ptr addrspace(3), <1 x i32>)
declare ptr @"dx.hl.subscript.rowMajor_m.rn.i1* (i32, %class.matrix.bool.2.2*, <1 x i32>)"(i32, ptr, <1 x i32>)
