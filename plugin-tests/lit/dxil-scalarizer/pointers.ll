; Vector GEPs, vectors of pointers and constant expressions on vectors become scalar.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

@g = global i32 0

define ptr @scalar_base(ptr %p, <2 x i64> %i) {
; CHECK-LABEL: define {{.*}}@scalar_base(
; CHECK: %a.i1 = getelementptr inbounds [4 x float], ptr %p, i64 %i.i1, i32 3
  %a = getelementptr inbounds [4 x float], ptr %p, <2 x i64> %i, i32 3
  %r = extractelement <2 x ptr> %a, i32 1
  ret ptr %r
}

define i64 @struct_field(<2 x ptr> %p) {
; CHECK-LABEL: define {{.*}}@struct_field(
; CHECK: %a.i0 = getelementptr { i32, float }, ptr %p.i0, i32 0, i32 1
; CHECK-NEXT: %n.i0 = ptrtoint ptr %a.i0 to i64
  %a = getelementptr { i32, float }, <2 x ptr> %p, i32 0, <2 x i32> <i32 1, i32 1>
  %n = ptrtoint <2 x ptr> %a to <2 x i64>
  %r = extractelement <2 x i64> %n, i32 0
  ret i64 %r
}

define void @constant_expression(ptr %p) {
; CHECK-LABEL: define {{.*}}@constant_expression(
; CHECK-NOT: <2 x
; CHECK: ptrtoint {{.*}}@g
; CHECK-NOT: <2 x
; CHECK-COUNT-2: store i32
; CHECK-NEXT: ret void
  store <2 x i32> bitcast (i64 ptrtoint (ptr @g to i64) to <2 x i32>), ptr %p
  ret void
}
