; A subscript into a resource may take vector coordinates, which are a boundary.
;
; RUN: %unchanged dxil-pipeline,dxil-verify-scalar %s

target triple = "dxil-ms-dx"

define float @f(ptr %handle, <2 x i32> %at) {
  %p = call ptr @"dx.hl.subscript.[].rn.float* (i32, %dx.types.Handle, <2 x i32>)"(i32 0, ptr %handle, <2 x i32> %at)
  %v = load float, ptr %p
  ret float %v
}

declare ptr @"dx.hl.subscript.[].rn.float* (i32, %dx.types.Handle, <2 x i32>)"(i32, ptr, <2 x i32>)
