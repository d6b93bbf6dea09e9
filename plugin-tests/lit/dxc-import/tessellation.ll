; Tessellation factors are rounded as the hull shader that they are for says. Where that is in
; doubt the call stays, and the verifier reports it.
;
; RUN: %lower dxc-import %s | FileCheck %s
; RUN: %refuse dxil-pipeline,dxil-verify-scalar %s | FileCheck %s --check-prefix=VERIFY

target triple = "dxil-ms-dx"

define void @whole(<1 x float> %raw, ptr %detail, ptr %density) {
; CHECK-LABEL: define {{.*}}@whole(
; CHECK: @llvm.maxnum.f32(float %{{.*}}, float 1.0
; CHECK-NEXT: @llvm.minnum.f32(float %{{.*}}, float 6.4
; CHECK-NEXT: [[ROUNDED:%.*]] = call float @llvm.ceil.f32(
; CHECK-NEXT: store float [[ROUNDED]], ptr %detail
  call void @dx.hl.op.isoline(i32 51, <1 x float> %raw, <1 x float> %raw, ptr %detail, ptr %density)
  ret void
}

define void @even(<1 x float> %raw, ptr %detail, ptr %density) {
; CHECK-LABEL: define {{.*}}@even(
; CHECK: @llvm.maxnum.f32(float %{{.*}}, float 2.0
; CHECK-NEXT: [[CLAMPED:%.*]] = call float @llvm.minnum.f32(
; CHECK-NEXT: store float [[CLAMPED]], ptr %detail
  call void @dx.hl.op.isoline(i32 51, <1 x float> %raw, <1 x float> %raw, ptr %detail, ptr %density)
  ret void
}

define void @either(<1 x float> %raw, ptr %detail, ptr %density) {
; CHECK-LABEL: define {{.*}}@either(
; CHECK-NEXT: call void @dx.hl.op.isoline(
; VERIFY: error: {{.*}} in function either {{.*}} call of <1 x float> is not at a boundary
  call void @dx.hl.op.isoline(i32 51, <1 x float> %raw, <1 x float> %raw, ptr %detail, ptr %density)
  ret void
}

!dx.fnprops = !{!0, !1, !2}
!0 = !{ptr @first, i32 3, ptr @whole, i8 1, i8 1, i8 2, i32 2, i32 2, float 6.4e+01}
!1 = !{ptr @second, i32 3, ptr @even, i8 1, i8 4, i8 2, i32 2, i32 2, float 6.4e+01}
!2 = !{ptr @compute, i32 5, i32 1, i32 1, i32 1}

declare void @first()
declare void @second()
declare void @compute()
declare void @dx.hl.op.isoline(i32, <1 x float>, <1 x float>, ptr, ptr)
