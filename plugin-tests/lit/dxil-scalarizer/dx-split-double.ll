; A shader intrinsic with a struct result is split like any other.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define i32 @f(<2 x double> %d) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: %pair.i1 = call { i32, i32 } @llvm.dx.splitdouble.i32(double
; CHECK-NEXT: extractvalue { i32, i32 } %pair.i1, 1
  %pair = call { <2 x i32>, <2 x i32> } @llvm.dx.splitdouble.v2i32(<2 x double> %d)
  %high = extractvalue { <2 x i32>, <2 x i32> } %pair, 1
  %r = extractelement <2 x i32> %high, i32 1
  ret i32 %r
}

declare { <2 x i32>, <2 x i32> } @llvm.dx.splitdouble.v2i32(<2 x double>)
