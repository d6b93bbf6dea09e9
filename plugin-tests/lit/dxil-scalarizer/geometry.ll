; Geometric functions follow their formulas, which constant operands fold to a known answer.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=llvm.dx --implicit-check-not=llvm.spv

define float @flags_reach_every_step(<2 x float> %a, <2 x float> %b) {
; CHECK-LABEL: define {{.*}}@flags_reach_every_step(
; CHECK-COUNT-2: fmul nsz float
; CHECK-NEXT: %r = fadd nsz float
  %r = call nsz float @llvm.dx.fdot.v2f32(<2 x float> %a, <2 x float> %b)
  ret float %r
}

define i32 @integer_dot() {
; CHECK-LABEL: define {{.*}}@integer_dot(
; CHECK-NEXT: %r = add i32 -5, 23
  %s = call i32 @llvm.dx.sdot.v2i32(<2 x i32> <i32 1, i32 -2>, <2 x i32> <i32 3, i32 4>)
  %u = call i32 @llvm.spv.udot.v2i32(<2 x i32> <i32 7, i32 2>, <2 x i32> <i32 3, i32 1>)
  %r = add i32 %s, %u
  ret i32 %r
}

define <3 x float> @cross() {
; CHECK-LABEL: define {{.*}}@cross(
; CHECK-NEXT: ret <3 x float> <float -1.000000e+00, float 5.000000e+00, float -3.000000e+00>
  %r = call <3 x float> @llvm.dx.cross.v3f32(<3 x float> <float 1.0, float 2.0, float 3.0>, <3 x float> <float 4.0, float 5.0, float 7.0>)
  ret <3 x float> %r
}

define <2 x float> @normalize() {
; CHECK-LABEL: define {{.*}}@normalize(
; CHECK-NEXT: [[LENGTH:%.*]] = call float @llvm.sqrt.f32(float 2.500000e+01)
; CHECK-NEXT: fdiv float 3.000000e+00, [[LENGTH]]
; CHECK-NEXT: fdiv float 4.000000e+00, [[LENGTH]]
  %r = call <2 x float> @llvm.dx.normalize.v2f32(<2 x float> <float 3.0, float 4.0>)
  ret <2 x float> %r
}

define float @length() {
; CHECK-LABEL: define {{.*}}@length(
; CHECK-NEXT: call float @llvm.sqrt.f32(float 2.500000e+01)
  %r = call float @llvm.spv.length.v2f32(<2 x float> <float 3.0, float 4.0>)
  ret float %r
}

define float @distance() {
; CHECK-LABEL: define {{.*}}@distance(
; CHECK-NEXT: call float @llvm.sqrt.f32(float 1.300000e+01)
  %r = call float @llvm.spv.distance.v2f32(<2 x float> <float 3.0, float 4.0>, <2 x float> <float 1.0, float 1.0>)
  ret float %r
}

define <2 x float> @reflect() {
; CHECK-LABEL: define {{.*}}@reflect(
; CHECK-NEXT: ret <2 x float> <float 3.000000e+00, float -4.000000e+00>
  %r = call <2 x float> @llvm.spv.reflect.v2f32(<2 x float> <float 3.0, float 4.0>, <2 x float> <float 0.0, float 1.0>)
  ret <2 x float> %r
}

define <2 x float> @total_internal_reflection() {
; CHECK-LABEL: define {{.*}}@total_internal_reflection(
; CHECK: ret <2 x float> zeroinitializer
  %r = call <2 x float> @llvm.spv.refract.v2f32.f32(<2 x float> <float 1.0, float 0.0>, <2 x float> <float 0.0, float 1.0>, float 2.0)
  ret <2 x float> %r
}

define <2 x float> @faceforward() {
; CHECK-LABEL: define {{.*}}@faceforward(
; CHECK-NEXT: ret <2 x float> <float -3.000000e+00, float -4.000000e+00>
  %r = call <2 x float> @llvm.spv.faceforward.v2f32(<2 x float> <float 3.0, float 4.0>, <2 x float> <float 1.0, float 0.0>, <2 x float> <float 1.0, float 0.0>)
  ret <2 x float> %r
}

declare float @llvm.dx.fdot.v2f32(<2 x float>, <2 x float>)
declare i32 @llvm.dx.sdot.v2i32(<2 x i32>, <2 x i32>)
declare i32 @llvm.spv.udot.v2i32(<2 x i32>, <2 x i32>)
declare <3 x float> @llvm.dx.cross.v3f32(<3 x float>, <3 x float>)
declare <2 x float> @llvm.dx.normalize.v2f32(<2 x float>)
declare float @llvm.spv.length.v2f32(<2 x float>)
declare float @llvm.spv.distance.v2f32(<2 x float>, <2 x float>)
declare <2 x float> @llvm.spv.reflect.v2f32(<2 x float>, <2 x float>)
declare <2 x float> @llvm.spv.refract.v2f32.f32(<2 x float>, <2 x float>, float)
declare <2 x float> @llvm.spv.faceforward.v2f32(<2 x float>, <2 x float>, <2 x float>)
