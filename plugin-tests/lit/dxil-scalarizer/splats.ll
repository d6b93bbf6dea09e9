; An operation on splats is computed once.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define void @f(float %x, ptr %p) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-NEXT: [[SUM:%.*]] = fadd float %x, 1.0
; CHECK-NEXT: [[ROOT:%.*]] = call float @llvm.sqrt.f32(float [[SUM]])
; CHECK-NOT: fadd
; CHECK-NOT: call
; CHECK-COUNT-3: store float [[ROOT]]
  %one = insertelement <3 x float> poison, float %x, i32 0
  %all = shufflevector <3 x float> %one, <3 x float> poison, <3 x i32> zeroinitializer
  %sum = fadd <3 x float> %all, <float 1.0, float 1.0, float 1.0>
  %root = call <3 x float> @llvm.sqrt.v3f32(<3 x float> %sum)
  store <3 x float> %root, ptr %p
  ret void
}

declare <3 x float> @llvm.sqrt.v3f32(<3 x float>)
