; A reduction combines its lanes from left to right, after its start value.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=vector.reduce

define float @ordered(float %start, float %a, float %b) {
; CHECK-LABEL: define {{.*}}@ordered(
; CHECK-NEXT: [[FIRST:%.*]] = fadd nsz float %start, %a
; CHECK-NEXT: %r = fadd nsz float [[FIRST]], %b
  %v0 = insertelement <2 x float> poison, float %a, i32 0
  %v = insertelement <2 x float> %v0, float %b, i32 1
  %r = call nsz float @llvm.vector.reduce.fadd.v2f32(float %start, <2 x float> %v)
  ret float %r
}

define void @each_kind(<2 x i32> %i, <2 x float> %f) {
; CHECK-LABEL: define {{.*}}@each_kind(
; CHECK: %add = add i32
  %add = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %i)
; CHECK: %mul = mul i32
  %mul = call i32 @llvm.vector.reduce.mul.v2i32(<2 x i32> %i)
; CHECK: %and = and i32
  %and = call i32 @llvm.vector.reduce.and.v2i32(<2 x i32> %i)
; CHECK: %or = or i32
  %or = call i32 @llvm.vector.reduce.or.v2i32(<2 x i32> %i)
; CHECK: %xor = xor i32
  %xor = call i32 @llvm.vector.reduce.xor.v2i32(<2 x i32> %i)
; CHECK: %smax = call i32 @llvm.smax.i32
  %smax = call i32 @llvm.vector.reduce.smax.v2i32(<2 x i32> %i)
; CHECK: %smin = call i32 @llvm.smin.i32
  %smin = call i32 @llvm.vector.reduce.smin.v2i32(<2 x i32> %i)
; CHECK: %umax = call i32 @llvm.umax.i32
  %umax = call i32 @llvm.vector.reduce.umax.v2i32(<2 x i32> %i)
; CHECK: %umin = call i32 @llvm.umin.i32
  %umin = call i32 @llvm.vector.reduce.umin.v2i32(<2 x i32> %i)
; CHECK: %fmul = fmul float
  %fmul = call float @llvm.vector.reduce.fmul.v2f32(float 2.0, <2 x float> %f)
; CHECK: %fmax = call float @llvm.maxnum.f32
  %fmax = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> %f)
; CHECK: %fmin = call float @llvm.minnum.f32
  %fmin = call float @llvm.vector.reduce.fmin.v2f32(<2 x float> %f)
; CHECK: %fmaximum = call float @llvm.maximum.f32
  %fmaximum = call float @llvm.vector.reduce.fmaximum.v2f32(<2 x float> %f)
; CHECK: %fminimum = call float @llvm.minimum.f32
  %fminimum = call float @llvm.vector.reduce.fminimum.v2f32(<2 x float> %f)
  call void @use(i32 %add, i32 %mul, i32 %and, i32 %or, i32 %xor, i32 %smax, i32 %smin, i32 %umax, i32 %umin, float %fmul, float %fmax, float %fmin, float %fmaximum, float %fminimum)
  ret void
}

declare float @llvm.vector.reduce.fadd.v2f32(float, <2 x float>)
declare i32 @llvm.vector.reduce.add.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.mul.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.and.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.or.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.xor.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.smax.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.smin.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.umax.v2i32(<2 x i32>)
declare i32 @llvm.vector.reduce.umin.v2i32(<2 x i32>)
declare float @llvm.vector.reduce.fmul.v2f32(float, <2 x float>)
declare float @llvm.vector.reduce.fmax.v2f32(<2 x float>)
declare float @llvm.vector.reduce.fmin.v2f32(<2 x float>)
declare float @llvm.vector.reduce.fmaximum.v2f32(<2 x float>)
declare float @llvm.vector.reduce.fminimum.v2f32(<2 x float>)
declare void @use(i32, i32, i32, i32, i32, i32, i32, i32, i32, float, float, float, float, float)
