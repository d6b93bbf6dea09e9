; A subscript into a resource or a constant buffer stays as it is.
;
; RUN: %unchanged dxc-import %s

target triple = "dxil-ms-dx"

%class.matrix.int.2.2 = type { [2 x <2 x i32>] }
@member = external constant %class.matrix.int.2.2

define void @f(ptr %handle) {
  %element = call ptr @"dx.hl.subscript.[].rn.%class.matrix.int.2.2* (i32, %dx.types.Handle, i32)"(i32 0, ptr %handle, i32 0)
  %to = call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr %element, i32 0, i32 1)
  %from = call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr @member, i32 2, i32 3)
  %v = load <2 x i32>, ptr %from
  store <2 x i32> %v, ptr %to
  ret void
}

declare ptr @"dx.hl.subscript.[].rn.%class.matrix.int.2.2* (i32, %dx.types.Handle, i32)"(i32, ptr, i32)
declare ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32, ptr, i32, i32)
