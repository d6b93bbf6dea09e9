; SPIR-V's builtins and the targets' barriers are known in any module, but OpenCL C's names only in
; one that is OpenCL.
;
; RUN: %opt -passes='print<buffer-access>' -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes='print<buffer-access;json>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=JSON

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>

; CHECK-LABEL: kernel spirv
; CHECK: load <8 x i16> by __spirv_ocl_vloadn_Rshort8: argument 0 (%a), offset 32
; CHECK-NEXT: atomic store i64 by __spirv_AtomicStore: argument 0 (%a), offset 0
; CHECK-NEXT: atomicrmw float by __spirv_AtomicFAddEXT: argument 0 (%a), offset 0
; CHECK-NEXT: non-argument: load=no store=no atomic=no
; JSON: "builtin":null
; JSON-SAME: "builtin":"__spirv_ocl_vloadn_Rshort8"
define void @spirv(ptr addrspace(1) %a, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler) {
  load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  call void @llvm.amdgcn.s.barrier()
  call <8 x i16> @_Z26__spirv_ocl_vloadn_Rshort8mPU3AS1Ksi(i64 2, ptr addrspace(1) %a, i32 8)
  call void @__spirv_AtomicStore(ptr addrspace(1) %a, i32 1, i32 0, i64 7)
  call float @__spirv_AtomicFAddEXT(ptr addrspace(1) %a, i32 1, i32 0, float 1.0)
  %pair = call target("spirv.SampledImage") @__spirv_SampledImage(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler)
  call <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4(target("spirv.SampledImage") %pair, <2 x i32> zeroinitializer, i32 2, float 0.0)
  ret void
}

; CHECK-LABEL: kernel loaded_image
; CHECK: non-argument: load=no store=yes atomic=no
define void @loaded_image(ptr addrspace(1) %images) {
  %image = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), ptr addrspace(1) %images
  call void @__spirv_ImageWrite(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %image, <2 x i32> zeroinitializer, <4 x float> zeroinitializer)
  ret void
}

; CHECK-LABEL: kernel wrong_operands
; CHECK-NEXT: non-argument: load=yes store=yes atomic=yes
define void @wrong_operands() {
  call i32 @__spirv_AtomicIAdd(i32 1)
  ret void
}

; CHECK-LABEL: kernel not_opencl
; CHECK-NEXT: non-argument: load=yes store=yes atomic=yes
define void @not_opencl() {
  call void @_Z7barrierj(i32 1)
  ret void
}

declare void @_Z7barrierj(i32)
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
declare void @llvm.amdgcn.s.barrier()
declare <8 x i16> @_Z26__spirv_ocl_vloadn_Rshort8mPU3AS1Ksi(i64, ptr addrspace(1), i32)
declare void @__spirv_AtomicStore(ptr addrspace(1), i32, i32, i64)
declare float @__spirv_AtomicFAddEXT(ptr addrspace(1), i32, i32, float)
declare i32 @__spirv_AtomicIAdd(i32)
declare target("spirv.SampledImage") @__spirv_SampledImage(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"))
declare <4 x float> @__spirv_ImageSampleExplicitLod_Rfloat4(target("spirv.SampledImage"), <2 x i32>, i32, float)
declare void @__spirv_ImageWrite(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x float>)
