; RUN: %lower spirv-fit-builtins %s -mtriple=spirv64 | FileCheck %s
; RUN: %lower spirv-pipeline %s -mtriple=spirv64 | FileCheck %s --check-prefix=EVENT
;
; In a module that is not OpenCL, these are somebody's own functions.
; RUN: sed s/spir_kernel// %s > %t.ll
; RUN: %unchanged spirv-fit-builtins %t.ll -mtriple=spirv64

; CHECK-LABEL: @conversions(
define spir_kernel void @conversions(ptr %p, i32 %word, <2 x i64> %longs, float %real) {
; CHECK-NEXT: %a = uitofp i32 %word to double
  %a = call double @_Z18convert_double_rtzj(i32 %word)
  store double %a, ptr %p
; CHECK: %b = call spir_func <2 x double> @_Z32__spirv_ConvertSToF_Rdouble2_rtpDv2_l(<2 x i64> %longs)
  %b = call <2 x double> @_Z19convert_double2_rtpDv2_l(<2 x i64> %longs)
  store <2 x double> %b, ptr %p
; CHECK: %c = fptrunc float %real to half
  %c = call half @_Z12convert_halff(float %real)
; CHECK-NEXT: %d = fpext half %c to double
  %d = call double @_Z14convert_doubleDh(half %c)
  store double %d, ptr %p
; CHECK: %e = call float @_Z13convert_floatj(
  %e = call float @_Z13convert_floatj(i32 %word)
  store float %e, ptr %p
  ret void
}

; CHECK-LABEL: @scale(
; CHECK-COUNT-2: insertelement <2 x i32> {{.*}} i32 %n
; CHECK-NEXT: call spir_func <2 x float> @_Z5ldexpDv2_fDv2_i(<2 x float> %x,
define <2 x float> @scale(<2 x float> %x, i32 %n) {
  %scaled = call <2 x float> @_Z5ldexpDv2_fi(<2 x float> %x, i32 %n)
  ret <2 x float> %scaled
}

; CHECK-LABEL: @channels(
; CHECK-NEXT: [[NUMBER:%.*]] = call i32 @_Z27get_image_channel_data_type
; CHECK-NEXT: [[IS_LOW:%.*]] = icmp ult i32 [[NUMBER]], 4304
; CHECK-NEXT: [[SUM:%.*]] = add i32 [[NUMBER]], 4304
; CHECK-NEXT: select i1 [[IS_LOW]], i32 [[SUM]], i32 [[NUMBER]]
define i32 @channels(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %type = call i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  ret i32 %type
}

; CHECK-LABEL: @copies(
; CHECK-NEXT: [[NULL:%.*]] = freeze target("spirv.Event") zeroinitializer
; CHECK-COUNT-2: @_Z29async_work_group_strided_copyPU3AS3jPU3AS1Kjmm9ocl_event({{.*}}, i64 8, i64 1, target("spirv.Event") [[NULL]])
; EVENT: freeze target("spirv.Event") zeroinitializer
; EVENT-NOT: zeroinitializer
define void @copies(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call target("spirv.Event") @_Z21async_work_group_copyPU3AS3jPU3AS1Kjm9ocl_event(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 8, target("spirv.Event") zeroinitializer)
  call target("spirv.Event") @_Z21async_work_group_copyPU3AS3jPU3AS1Kjm9ocl_event(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 8, target("spirv.Event") zeroinitializer)
  ret void
}

declare double @_Z18convert_double_rtzj(i32)
declare <2 x double> @_Z19convert_double2_rtpDv2_l(<2 x i64>)
declare half @_Z12convert_halff(float)
declare double @_Z14convert_doubleDh(half)
declare float @_Z13convert_floatj(i32)
declare <2 x float> @_Z5ldexpDv2_fi(<2 x float>, i32)
declare i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
declare target("spirv.Event") @_Z21async_work_group_copyPU3AS3jPU3AS1Kjm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, target("spirv.Event"))
