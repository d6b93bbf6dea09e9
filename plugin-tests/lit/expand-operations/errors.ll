; What has no exact form is an error with its source line.
;
; RUN: %refuse debugify,expand-operations %s | FileCheck %s

target triple = "spirv-unknown-vulkan1.3-compute"

define void @f(ptr %p, double %x, float %y) strictfp {
; CHECK: :1:{{.*}} expand-operations: the target has no fp128; use float or double
  store fp128 0xL00000000000000000000000000000000, ptr %p
; CHECK: :2:{{.*}}: the target has no llvm.sin.f64, and no exact way to compute it
  %sine = call double @llvm.sin.f64(double %x)
; CHECK: :3:{{.*}}: the target has no llvm.returnaddress
  %caller = call ptr @llvm.returnaddress(i32 0)
; CHECK: :4:{{.*}}: the target has no llvm.experimental.constrained.fadd.f32
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %y, float %y, metadata !"round.upward", metadata !"fpexcept.strict")
  store double %sine, ptr %p
  store ptr %caller, ptr %p
  store float %sum, ptr %p
  ret void
}

declare double @llvm.sin.f64(double)
declare ptr @llvm.returnaddress(i32)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
