; A cross product of other than three lanes is an error, not a guess.
;
; RUN: %refuse dxil-scalarizer %s | FileCheck %s

; CHECK: error: {{.*}} llvm.dx.cross.v2f32 is not defined for these types

define <2 x float> @f(<2 x float> %a) {
  %r = call <2 x float> @llvm.dx.cross.v2f32(<2 x float> %a, <2 x float> %a)
  ret <2 x float> %r
}

declare <2 x float> @llvm.dx.cross.v2f32(<2 x float>, <2 x float>)
