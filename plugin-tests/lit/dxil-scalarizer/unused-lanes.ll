; No lane is made that nobody uses, around loops too, and no glue or declaration is left behind.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not='<4 x' --implicit-check-not=.i0 --implicit-check-not=.i1 --implicit-check-not=.i3

define float @chain(ptr %p) {
; CHECK-LABEL: define {{.*}}@chain(
; CHECK: %v.i2 = load float
; CHECK-NEXT: %s.i2 = call float @llvm.sqrt.f32(float %v.i2)
; CHECK-NEXT: ret float %s.i2
  %v = load <4 x float>, ptr %p
  %s = call <4 x float> @llvm.sqrt.v4f32(<4 x float> %v)
  %r = extractelement <4 x float> %s, i32 2
  ret float %r
}

define i32 @loop(i1 %c) {
; CHECK-LABEL: define {{.*}}@loop(
; CHECK: %sum.i2 = phi i32 [ 0, %entry ], [ %next.i2, %loop ]
; CHECK-NEXT: %next.i2 = add i32 %sum.i2, 3
entry:
  br label %loop
loop:
  %sum = phi <4 x i32> [ zeroinitializer, %entry ], [ %next, %loop ]
  %next = add <4 x i32> %sum, <i32 1, i32 2, i32 3, i32 4>
  br i1 %c, label %loop, label %done
done:
  %r = extractelement <4 x i32> %next, i32 2
  ret i32 %r
}

define i32 @scalar_that_fed_an_unused_lane(i32 %x) {
; CHECK-LABEL: define {{.*}}@scalar_that_fed_an_unused_lane(
; CHECK-NEXT: ret i32 0
  %square = mul i32 %x, %x
  %v = insertelement <4 x i32> zeroinitializer, i32 %square, i32 1
  %r = extractelement <4 x i32> %v, i32 2
  ret i32 %r
}

declare <4 x float> @llvm.sqrt.v4f32(<4 x float>)
