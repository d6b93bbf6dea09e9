; The dot2, dot3 and dot4 that older clangs call on vectors expand like any dot product.
;
; UNSUPPORTED: llvm-21+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=llvm.dx

define float @f(<3 x float> %a, <3 x float> %b) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-3: fmul float
  %r = call float @llvm.dx.dot3.v3f32(<3 x float> %a, <3 x float> %b)
  ret float %r
}

declare float @llvm.dx.dot3.v3f32(<3 x float>, <3 x float>)
