; A subscript with bad indices, or a view that is used as an address, gets an error and no guess.
;
; RUN: %refuse dxc-import %s | FileCheck %s --implicit-check-not=error:

target triple = "dxil-ms-dx"

define void @f(ptr %m, <2 x i32> %list) {
; CHECK: error: {{.*}} malformed call of "dx.hl.subscript.rowMajor[].i32* (%class.matrix.int.5.1*)": its name has no matrix type of 1 to 4 rows and columns
  call ptr @"dx.hl.subscript.rowMajor[].i32* (%class.matrix.int.5.1*)"(i32 2, ptr %m, i32 0)
; CHECK: error: {{.*}}: its name has no element type
  call ptr @"dx.hl.subscript.rowMajor[].what* (%class.matrix.int.2.1*)"(i32 2, ptr %m, i32 0)
; CHECK: error: {{.*}}: a row of 2 columns needs as many integer indices, and it has 1
  call ptr @"dx.hl.subscript.rowMajor[].i32* (%class.matrix.int.2.2*)"(i32 2, ptr %m, i32 0)
; CHECK: error: {{.*}}: it needs one constant vector of 1 to 4 indices
  call ptr @"dx.hl.subscript.rowMajor_m.i32* (%class.matrix.int.2.2*)"(i32 4, ptr %m, <2 x i32> %list)
; CHECK: error: {{.*}}: it must take a pointer and return one
  call i32 @"dx.hl.subscript.rowMajor[].i32* (%class.matrix.int.2.1*)"(i32 2, ptr %m, i32 0)
; CHECK: error: {{.*}}: index 4 is out of range for a 2x2 matrix
  call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr %m, i32 3, i32 4)
; CHECK: error: {{.*}}: the view escapes to a call
  %escaping = call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr %m, i32 0, i32 1)
  call void @take(ptr %escaping)
; CHECK: error: {{.*}}: a GEP on the view does not select one lane
  %misread = call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr %m, i32 0, i32 1)
  %byte = getelementptr i8, ptr %misread, i32 1
; CHECK: error: {{.*}}: lane 2 is out of range for a view of 2
  %short = call ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32 2, ptr %m, i32 0, i32 1)
  %third = getelementptr <2 x i32>, ptr %short, i32 0, i32 2
  ret void
}

declare ptr @"dx.hl.subscript.rowMajor[].i32* (%class.matrix.int.5.1*)"(i32, ptr, i32)
declare ptr @"dx.hl.subscript.rowMajor[].what* (%class.matrix.int.2.1*)"(i32, ptr, i32)
declare ptr @"dx.hl.subscript.rowMajor[].i32* (%class.matrix.int.2.2*)"(i32, ptr, i32)
declare ptr @"dx.hl.subscript.rowMajor_m.i32* (%class.matrix.int.2.2*)"(i32, ptr, <2 x i32>)
declare i32 @"dx.hl.subscript.rowMajor[].i32* (%class.matrix.int.2.1*)"(i32, ptr, i32)
declare ptr @"dx.hl.subscript.rowMajor[].rn.<2 x i32>* (i32, %class.matrix.int.2.2*, i32, i32)"(i32, ptr, i32, i32)
declare void @take(ptr)
