; InstCombine writes a truncated lane as an extract from a view with more lanes. Only the vector
; behind the view counts against the limit.
;
; RUN: %lower 'dxil-scalarizer<max-lanes=4>' %s | FileCheck %s --implicit-check-not='x i8>'

target datalayout = "e"

define i8 @f(ptr %p) {
; CHECK: %v.i3 = load i64
; CHECK: trunc i64 {{.*}} to i8
  %v = load <4 x i64>, ptr %p
  %bytes = bitcast <4 x i64> %v to <32 x i8>
  %r = extractelement <32 x i8> %bytes, i64 24
  ret i8 %r
}
