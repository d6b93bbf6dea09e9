; Each lane-wise llvm.spv intrinsic is called for each lane.
;
; REQUIRES: llvm-22+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not='@llvm.{{.*}}.v2'

define void @f(<2 x float> %f, <2 x i32> %i, ptr %out) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-2: call float @llvm.spv.frac.f32(
  %frac = call <2 x float> @llvm.spv.frac.v2f32(<2 x float> %f)
  store <2 x float> %frac, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.rsqrt.f32(
  %rsqrt = call <2 x float> @llvm.spv.rsqrt.v2f32(<2 x float> %f)
  store <2 x float> %rsqrt, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.saturate.f32(
  %saturate = call <2 x float> @llvm.spv.saturate.v2f32(<2 x float> %f)
  store <2 x float> %saturate, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.degrees.f32(
  %degrees = call <2 x float> @llvm.spv.degrees.v2f32(<2 x float> %f)
  store <2 x float> %degrees, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.radians.f32(
  %radians = call <2 x float> @llvm.spv.radians.v2f32(<2 x float> %f)
  store <2 x float> %radians, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.ddx.coarse.f32(
  %ddx.coarse = call <2 x float> @llvm.spv.ddx.coarse.v2f32(<2 x float> %f)
  store <2 x float> %ddx.coarse, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.ddy.coarse.f32(
  %ddy.coarse = call <2 x float> @llvm.spv.ddy.coarse.v2f32(<2 x float> %f)
  store <2 x float> %ddy.coarse, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.ddx.fine.f32(
  %ddx.fine = call <2 x float> @llvm.spv.ddx.fine.v2f32(<2 x float> %f)
  store <2 x float> %ddx.fine, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.ddy.fine.f32(
  %ddy.fine = call <2 x float> @llvm.spv.ddy.fine.v2f32(<2 x float> %f)
  store <2 x float> %ddy.fine, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.wave.reduce.sum.f32(
  %wave.reduce.sum = call <2 x float> @llvm.spv.wave.reduce.sum.v2f32(<2 x float> %f)
  store <2 x float> %wave.reduce.sum, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.wave.reduce.min.f32(
  %wave.reduce.min = call <2 x float> @llvm.spv.wave.reduce.min.v2f32(<2 x float> %f)
  store <2 x float> %wave.reduce.min, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.wave.reduce.max.f32(
  %wave.reduce.max = call <2 x float> @llvm.spv.wave.reduce.max.v2f32(<2 x float> %f)
  store <2 x float> %wave.reduce.max, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.step.f32(
  %step = call <2 x float> @llvm.spv.step.v2f32(<2 x float> %f, <2 x float> %f)
  store <2 x float> %step, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.lerp.f32(
  %lerp = call <2 x float> @llvm.spv.lerp.v2f32(<2 x float> %f, <2 x float> %f, <2 x float> %f)
  store <2 x float> %lerp, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.nclamp.f32(
  %nclamp = call <2 x float> @llvm.spv.nclamp.v2f32(<2 x float> %f, <2 x float> %f, <2 x float> %f)
  store <2 x float> %nclamp, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.sclamp.i32(
  %sclamp = call <2 x i32> @llvm.spv.sclamp.v2i32(<2 x i32> %i, <2 x i32> %i, <2 x i32> %i)
  store <2 x i32> %sclamp, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.uclamp.i32(
  %uclamp = call <2 x i32> @llvm.spv.uclamp.v2i32(<2 x i32> %i, <2 x i32> %i, <2 x i32> %i)
  store <2 x i32> %uclamp, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.wave.reduce.umin.i32(
  %wave.reduce.umin = call <2 x i32> @llvm.spv.wave.reduce.umin.v2i32(<2 x i32> %i)
  store <2 x i32> %wave.reduce.umin, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.wave.reduce.umax.i32(
  %wave.reduce.umax = call <2 x i32> @llvm.spv.wave.reduce.umax.v2i32(<2 x i32> %i)
  store <2 x i32> %wave.reduce.umax, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.firstbitlow.i32(
  %firstbitlow = call <2 x i32> @llvm.spv.firstbitlow.v2i32(<2 x i32> %i)
  store <2 x i32> %firstbitlow, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.firstbitshigh.i32(
  %firstbitshigh = call <2 x i32> @llvm.spv.firstbitshigh.v2i32(<2 x i32> %i)
  store <2 x i32> %firstbitshigh, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.firstbituhigh.i32(
  %firstbituhigh = call <2 x i32> @llvm.spv.firstbituhigh.v2i32(<2 x i32> %i)
  store <2 x i32> %firstbituhigh, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.wave.readlane.f32(
  %wave.readlane = call <2 x float> @llvm.spv.wave.readlane.v2f32(<2 x float> %f, i32 1)
  store <2 x float> %wave.readlane, ptr %out
; CHECK-COUNT-2: call i32 @llvm.spv.sign.f32(
  %sign = call <2 x i32> @llvm.spv.sign.v2f32(<2 x float> %f)
  store <2 x i32> %sign, ptr %out
; CHECK-COUNT-2: call i1 @llvm.spv.isinf.f32(
  %isinf = call <2 x i1> @llvm.spv.isinf.v2f32(<2 x float> %f)
  store <2 x i1> %isinf, ptr %out
; CHECK-COUNT-2: call i1 @llvm.spv.isnan.f32(
  %isnan = call <2 x i1> @llvm.spv.isnan.v2f32(<2 x float> %f)
  store <2 x i1> %isnan, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.smoothstep.f32(
  %smoothstep = call <2 x float> @llvm.spv.smoothstep.v2f32(<2 x float> %f, <2 x float> %f, <2 x float> %f)
  store <2 x float> %smoothstep, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.ddx.f32(
  %ddx = call <2 x float> @llvm.spv.ddx.v2f32(<2 x float> %f)
  store <2 x float> %ddx, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.ddy.f32(
  %ddy = call <2 x float> @llvm.spv.ddy.v2f32(<2 x float> %f)
  store <2 x float> %ddy, ptr %out
; CHECK-COUNT-2: call float @llvm.spv.fwidth.f32(
  %fwidth = call <2 x float> @llvm.spv.fwidth.v2f32(<2 x float> %f)
  store <2 x float> %fwidth, ptr %out
  ret void
}

declare <2 x float> @llvm.spv.frac.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.rsqrt.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.saturate.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.degrees.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.radians.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.ddx.coarse.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.ddy.coarse.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.ddx.fine.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.ddy.fine.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.wave.reduce.sum.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.wave.reduce.min.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.wave.reduce.max.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.step.v2f32(<2 x float>, <2 x float>)
declare <2 x float> @llvm.spv.lerp.v2f32(<2 x float>, <2 x float>, <2 x float>)
declare <2 x float> @llvm.spv.nclamp.v2f32(<2 x float>, <2 x float>, <2 x float>)
declare <2 x i32> @llvm.spv.sclamp.v2i32(<2 x i32>, <2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.spv.uclamp.v2i32(<2 x i32>, <2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.spv.wave.reduce.umin.v2i32(<2 x i32>)
declare <2 x i32> @llvm.spv.wave.reduce.umax.v2i32(<2 x i32>)
declare <2 x i32> @llvm.spv.firstbitlow.v2i32(<2 x i32>)
declare <2 x i32> @llvm.spv.firstbitshigh.v2i32(<2 x i32>)
declare <2 x i32> @llvm.spv.firstbituhigh.v2i32(<2 x i32>)
declare <2 x float> @llvm.spv.wave.readlane.v2f32(<2 x float>, i32)
declare <2 x i32> @llvm.spv.sign.v2f32(<2 x float>)
declare <2 x i1> @llvm.spv.isinf.v2f32(<2 x float>)
declare <2 x i1> @llvm.spv.isnan.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.smoothstep.v2f32(<2 x float>, <2 x float>, <2 x float>)
declare <2 x float> @llvm.spv.ddx.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.ddy.v2f32(<2 x float>)
declare <2 x float> @llvm.spv.fwidth.v2f32(<2 x float>)
