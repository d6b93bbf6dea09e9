; Every lane of a constrained operation runs, used or not, since each can raise an exception.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define float @f(<2 x double> %x) strictfp {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-2: call float @llvm.experimental.constrained.fptrunc.f32.f64(double %x.i{{.}}, metadata !"round.upward", metadata !"fpexcept.strict") [[STRICT:#[0-9]+]]
; CHECK-NEXT: ret float %t.i0
; CHECK: attributes [[STRICT]] = { strictfp }
  %t = call <2 x float> @llvm.experimental.constrained.fptrunc.v2f32.v2f64(<2 x double> %x, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  %r = extractelement <2 x float> %t, i32 0
  ret float %r
}

declare <2 x float> @llvm.experimental.constrained.fptrunc.v2f32.v2f64(<2 x double>, metadata, metadata)
