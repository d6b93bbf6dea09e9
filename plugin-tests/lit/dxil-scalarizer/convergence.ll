; The lanes of a convergent call stand where it stood, and carry its token.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define float @f(<2 x float> %v, i32 %lane, i1 %c) convergent {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: before_branch:
; CHECK-COUNT-2: call float @llvm.dx.wave.readlane.f32(float %v.i{{.}}, i32 %lane) [ "convergencectrl"(token %token) ]
; CHECK-NEXT: br i1 %c
entry:
  %token = call token @llvm.experimental.convergence.entry()
  br label %before_branch
before_branch:
  %w = call <2 x float> @llvm.dx.wave.readlane.v2f32(<2 x float> %v, i32 %lane) [ "convergencectrl"(token %token) ]
  br i1 %c, label %use, label %skip
use:
  %x = extractelement <2 x float> %w, i32 0
  %y = extractelement <2 x float> %w, i32 1
  %r = fadd float %x, %y
  ret float %r
skip:
  ret float 0.0
}

declare token @llvm.experimental.convergence.entry()
declare <2 x float> @llvm.dx.wave.readlane.v2f32(<2 x float>, i32) convergent
