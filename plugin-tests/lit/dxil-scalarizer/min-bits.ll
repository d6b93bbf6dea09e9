; With min-bits, narrow lanes stay together in pieces of that size, and the rest is scalar.
;
; RUN: %lower 'dxil-scalarizer<min-bits=32>' %s | FileCheck %s

define void @pairs(ptr %p) {
; CHECK-LABEL: define {{.*}}@pairs(
; CHECK: %v.i0 = load <2 x half>, ptr %p, align 16
; CHECK: %v.i1 = load <2 x half>, ptr {{.*}}, align 4
; CHECK: %v.i2 = load half, ptr {{.*}}, align 8
; CHECK-NEXT: %a.i0 = call <2 x half> @llvm.fabs.v2f16(<2 x half> %v.i0)
; CHECK-NEXT: %a.i1 = call <2 x half> @llvm.fabs.v2f16(<2 x half> %v.i1)
; CHECK-NEXT: %a.i2 = call half @llvm.fabs.f16(half %v.i2)
; CHECK-NEXT: store <2 x half> %a.i0
  %v = load <5 x half>, ptr %p, align 16
  %a = call <5 x half> @llvm.fabs.v5f16(<5 x half> %v)
  store <5 x half> %a, ptr %p, align 16
  ret void
}

define <2 x i16> @already_small(<2 x i16> %a) {
; CHECK-LABEL: define {{.*}}@already_small(
; CHECK-NEXT: %r = add <2 x i16> %a, %a
  %r = add <2 x i16> %a, %a
  ret <2 x i16> %r
}

define <2 x i32> @wide_side_decides(<2 x i16> %a) {
; CHECK-LABEL: define {{.*}}@wide_side_decides(
; CHECK-COUNT-2: zext i16
  %r = zext <2 x i16> %a to <2 x i32>
  ret <2 x i32> %r
}

define i16 @unused_divisor_is_not_poison(ptr %p, <4 x i16> %a) {
; CHECK-LABEL: define {{.*}}@unused_divisor_is_not_poison(
; CHECK: %d.i1 = phi <2 x i16> [ %v.i1, %entry ]
; CHECK: udiv <2 x i16> {{.*}}, %d.i1
entry:
  %v = load <4 x i16>, ptr %p
  br label %next
next:
  %d = phi <4 x i16> [ %v, %entry ]
  %q = udiv <4 x i16> %a, %d
  %r = extractelement <4 x i16> %q, i32 3
  ret i16 %r
}

declare <5 x half> @llvm.fabs.v5f16(<5 x half>)
