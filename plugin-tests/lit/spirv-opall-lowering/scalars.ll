; A scalar or a single lane needs only its comparison, with a zero of its own type, and a bool
; nothing.
;
; RUN: %lower spirv-opall-lowering %s | FileCheck %s --implicit-check-not=call

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define i1 @bool(i1 %x) {
; CHECK-LABEL: define {{.*}}@bool(
; CHECK-NEXT: ret i1 %x
  %r = call i1 @llvm.spv.all.i1(i1 %x)
  ret i1 %r
}

define i1 @half(half %x) {
; CHECK-LABEL: define {{.*}}@half(
; CHECK-NEXT: %r = fcmp one half %x, 0xH0000
  %r = call i1 @llvm.spv.any.f16(half %x)
  ret i1 %r
}

define i1 @double(double %x) {
; CHECK-LABEL: define {{.*}}@double(
; CHECK-NEXT: %r = fcmp une double %x, 0.0
  %r = call i1 @llvm.dx.all.f64(double %x)
  ret i1 %r
}

define i1 @one_lane(<1 x i64> %v) {
; CHECK-LABEL: define {{.*}}@one_lane(
; CHECK: %r = icmp ne i64 {{.*}}, 0
  %r = call i1 @llvm.spv.all.v1i64(<1 x i64> %v)
  ret i1 %r
}

define i32 @opencl(i8 %x) {
; CHECK-LABEL: define {{.*}}@opencl(
; CHECK-NEXT: icmp slt i8 %x, 0
  %r = call spir_func i32 @_Z3anyc(i8 %x)
  ret i32 %r
}

declare i1 @llvm.spv.all.i1(i1)
declare i1 @llvm.spv.any.f16(half)
declare i1 @llvm.dx.all.f64(double)
declare i1 @llvm.spv.all.v1i64(<1 x i64>)
declare spir_func i32 @_Z3anyc(i8)
