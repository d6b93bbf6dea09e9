; A chain of run-time inserts into many lanes fills one array once, and reads only what is used.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define i32 @f(<9 x i32> %v, i32 %i, i32 %j) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: alloca [9 x i32]
; CHECK-NOT: alloca
; CHECK-COUNT-9: store i32 %
; CHECK-NOT: load
; CHECK: store i32 5
; CHECK-NOT: load
; CHECK: store i32 6
; CHECK: load i32
; CHECK-NOT: load
; CHECK: ret i32
  %w = add <9 x i32> %v, %v
  %a = insertelement <9 x i32> %w, i32 5, i32 %i
  %b = insertelement <9 x i32> %a, i32 6, i32 %j
  %r = extractelement <9 x i32> %b, i32 8
  ret i32 %r
}
