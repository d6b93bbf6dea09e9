; Each lane-wise llvm.dx intrinsic is called for each lane, with no DirectX back end present.
;
; REQUIRES: llvm-22+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not='@llvm.{{.*}}.v2'

define void @f(<2 x float> %f, <2 x i32> %i, ptr %out) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-2: call float @llvm.dx.frac.f32(
  %frac = call <2 x float> @llvm.dx.frac.v2f32(<2 x float> %f)
  store <2 x float> %frac, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.rsqrt.f32(
  %rsqrt = call <2 x float> @llvm.dx.rsqrt.v2f32(<2 x float> %f)
  store <2 x float> %rsqrt, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.saturate.f32(
  %saturate = call <2 x float> @llvm.dx.saturate.v2f32(<2 x float> %f)
  store <2 x float> %saturate, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.degrees.f32(
  %degrees = call <2 x float> @llvm.dx.degrees.v2f32(<2 x float> %f)
  store <2 x float> %degrees, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.radians.f32(
  %radians = call <2 x float> @llvm.dx.radians.v2f32(<2 x float> %f)
  store <2 x float> %radians, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.ddx.coarse.f32(
  %ddx.coarse = call <2 x float> @llvm.dx.ddx.coarse.v2f32(<2 x float> %f)
  store <2 x float> %ddx.coarse, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.ddy.coarse.f32(
  %ddy.coarse = call <2 x float> @llvm.dx.ddy.coarse.v2f32(<2 x float> %f)
  store <2 x float> %ddy.coarse, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.ddx.fine.f32(
  %ddx.fine = call <2 x float> @llvm.dx.ddx.fine.v2f32(<2 x float> %f)
  store <2 x float> %ddx.fine, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.ddy.fine.f32(
  %ddy.fine = call <2 x float> @llvm.dx.ddy.fine.v2f32(<2 x float> %f)
  store <2 x float> %ddy.fine, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.wave.reduce.sum.f32(
  %wave.reduce.sum = call <2 x float> @llvm.dx.wave.reduce.sum.v2f32(<2 x float> %f)
  store <2 x float> %wave.reduce.sum, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.wave.reduce.min.f32(
  %wave.reduce.min = call <2 x float> @llvm.dx.wave.reduce.min.v2f32(<2 x float> %f)
  store <2 x float> %wave.reduce.min, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.wave.reduce.max.f32(
  %wave.reduce.max = call <2 x float> @llvm.dx.wave.reduce.max.v2f32(<2 x float> %f)
  store <2 x float> %wave.reduce.max, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.step.f32(
  %step = call <2 x float> @llvm.dx.step.v2f32(<2 x float> %f, <2 x float> %f)
  store <2 x float> %step, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.lerp.f32(
  %lerp = call <2 x float> @llvm.dx.lerp.v2f32(<2 x float> %f, <2 x float> %f, <2 x float> %f)
  store <2 x float> %lerp, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.nclamp.f32(
  %nclamp = call <2 x float> @llvm.dx.nclamp.v2f32(<2 x float> %f, <2 x float> %f, <2 x float> %f)
  store <2 x float> %nclamp, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.sclamp.i32(
  %sclamp = call <2 x i32> @llvm.dx.sclamp.v2i32(<2 x i32> %i, <2 x i32> %i, <2 x i32> %i)
  store <2 x i32> %sclamp, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.uclamp.i32(
  %uclamp = call <2 x i32> @llvm.dx.uclamp.v2i32(<2 x i32> %i, <2 x i32> %i, <2 x i32> %i)
  store <2 x i32> %uclamp, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.wave.reduce.umin.i32(
  %wave.reduce.umin = call <2 x i32> @llvm.dx.wave.reduce.umin.v2i32(<2 x i32> %i)
  store <2 x i32> %wave.reduce.umin, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.wave.reduce.umax.i32(
  %wave.reduce.umax = call <2 x i32> @llvm.dx.wave.reduce.umax.v2i32(<2 x i32> %i)
  store <2 x i32> %wave.reduce.umax, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.firstbitlow.i32(
  %firstbitlow = call <2 x i32> @llvm.dx.firstbitlow.v2i32(<2 x i32> %i)
  store <2 x i32> %firstbitlow, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.firstbitshigh.i32(
  %firstbitshigh = call <2 x i32> @llvm.dx.firstbitshigh.v2i32(<2 x i32> %i)
  store <2 x i32> %firstbitshigh, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.firstbituhigh.i32(
  %firstbituhigh = call <2 x i32> @llvm.dx.firstbituhigh.v2i32(<2 x i32> %i)
  store <2 x i32> %firstbituhigh, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.wave.readlane.f32(
  %wave.readlane = call <2 x float> @llvm.dx.wave.readlane.v2f32(<2 x float> %f, i32 1)
  store <2 x float> %wave.readlane, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.sign.f32(
  %sign = call <2 x i32> @llvm.dx.sign.v2f32(<2 x float> %f)
  store <2 x i32> %sign, ptr %out
; CHECK-COUNT-2: call i1 @llvm.dx.isinf.f32(
  %isinf = call <2 x i1> @llvm.dx.isinf.v2f32(<2 x float> %f)
  store <2 x i1> %isinf, ptr %out
; CHECK-COUNT-2: call i1 @llvm.dx.isnan.f32(
  %isnan = call <2 x i1> @llvm.dx.isnan.v2f32(<2 x float> %f)
  store <2 x i1> %isnan, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.imad.i32(
  %imad = call <2 x i32> @llvm.dx.imad.v2i32(<2 x i32> %i, <2 x i32> %i, <2 x i32> %i)
  store <2 x i32> %imad, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.umad.i32(
  %umad = call <2 x i32> @llvm.dx.umad.v2i32(<2 x i32> %i, <2 x i32> %i, <2 x i32> %i)
  store <2 x i32> %umad, ptr %out
; CHECK-COUNT-2: call i32 @llvm.dx.wave.reduce.usum.i32(
  %wave.reduce.usum = call <2 x i32> @llvm.dx.wave.reduce.usum.v2i32(<2 x i32> %i)
  store <2 x i32> %wave.reduce.usum, ptr %out
; CHECK-COUNT-2: call float @llvm.dx.legacyf16tof32.i32(
  %legacyf16tof32 = call <2 x float> @llvm.dx.legacyf16tof32.v2i32(<2 x i32> %i)
  store <2 x float> %legacyf16tof32, ptr %out
; CHECK-COUNT-2: call double @llvm.dx.asdouble.i32(
  %asdouble = call <2 x double> @llvm.dx.asdouble.v2i32(<2 x i32> %i, <2 x i32> %i)
  store <2 x double> %asdouble, ptr %out
  ret void
}

declare <2 x float> @llvm.dx.frac.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.rsqrt.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.saturate.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.degrees.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.radians.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.ddx.coarse.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.ddy.coarse.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.ddx.fine.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.ddy.fine.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.wave.reduce.sum.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.wave.reduce.min.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.wave.reduce.max.v2f32(<2 x float>)
declare <2 x float> @llvm.dx.step.v2f32(<2 x float>, <2 x float>)
declare <2 x float> @llvm.dx.lerp.v2f32(<2 x float>, <2 x float>, <2 x float>)
declare <2 x float> @llvm.dx.nclamp.v2f32(<2 x float>, <2 x float>, <2 x float>)
declare <2 x i32> @llvm.dx.sclamp.v2i32(<2 x i32>, <2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.dx.uclamp.v2i32(<2 x i32>, <2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.dx.wave.reduce.umin.v2i32(<2 x i32>)
declare <2 x i32> @llvm.dx.wave.reduce.umax.v2i32(<2 x i32>)
declare <2 x i32> @llvm.dx.firstbitlow.v2i32(<2 x i32>)
declare <2 x i32> @llvm.dx.firstbitshigh.v2i32(<2 x i32>)
declare <2 x i32> @llvm.dx.firstbituhigh.v2i32(<2 x i32>)
declare <2 x float> @llvm.dx.wave.readlane.v2f32(<2 x float>, i32)
declare <2 x i32> @llvm.dx.sign.v2f32(<2 x float>)
declare <2 x i1> @llvm.dx.isinf.v2f32(<2 x float>)
declare <2 x i1> @llvm.dx.isnan.v2f32(<2 x float>)
declare <2 x i32> @llvm.dx.imad.v2i32(<2 x i32>, <2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.dx.umad.v2i32(<2 x i32>, <2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.dx.wave.reduce.usum.v2i32(<2 x i32>)
declare <2 x float> @llvm.dx.legacyf16tof32.v2i32(<2 x i32>)
declare <2 x double> @llvm.dx.asdouble.v2i32(<2 x i32>, <2 x i32>)
