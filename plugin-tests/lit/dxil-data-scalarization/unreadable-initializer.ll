; Lanes that are parts of an address cannot be written as array elements, and the error names the
; global.
;
; RUN: %refuse dxil-data-scalarization %s | FileCheck %s

; CHECK: error: in global halves: dxil-data-scalarization: the initializer has a vector whose lanes are parts of an address
@g = global i32 0
@halves = global <2 x i32> bitcast (i64 ptrtoint (ptr @g to i64) to <2 x i32>)
