; All and any compare each lane with zero. NaN is true for llvm.dx and false for llvm.spv.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=@llvm.

define i1 @dx_all(<2 x float> %v) {
; CHECK-LABEL: define {{.*}}@dx_all(
; CHECK-COUNT-2: fcmp une float {{.*}}, 0.0
; CHECK-NEXT: %r = and i1
  %r = call i1 @llvm.dx.all.v2f32(<2 x float> %v)
  ret i1 %r
}

define i1 @spv_any(<2 x half> %v) {
; CHECK-LABEL: define {{.*}}@spv_any(
; CHECK-COUNT-2: fcmp one half {{.*}}, 0xH0000
; CHECK-NEXT: %r = or i1
  %r = call i1 @llvm.spv.any.v2f16(<2 x half> %v)
  ret i1 %r
}

define i1 @dx_any(<2 x i64> %v) {
; CHECK-LABEL: define {{.*}}@dx_any(
; CHECK-COUNT-2: icmp ne i64 {{.*}}, 0
; CHECK-NEXT: %r = or i1
  %r = call i1 @llvm.dx.any.v2i64(<2 x i64> %v)
  ret i1 %r
}

define i1 @bools(<2 x i1> %v) {
; CHECK-LABEL: define {{.*}}@bools(
; CHECK-NOT: icmp
; CHECK: %r = and i1
  %r = call i1 @llvm.spv.all.v2i1(<2 x i1> %v)
  ret i1 %r
}

declare i1 @llvm.dx.all.v2f32(<2 x float>)
declare i1 @llvm.spv.any.v2f16(<2 x half>)
declare i1 @llvm.dx.any.v2i64(<2 x i64>)
declare i1 @llvm.spv.all.v2i1(<2 x i1>)
