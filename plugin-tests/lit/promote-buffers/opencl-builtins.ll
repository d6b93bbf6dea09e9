; With target=offset a builtin stays, and gets the new address. For the other targets a vload or a
; vstore becomes an ordinary access, and a builtin that does more has a remark.
;
; RUN: %lower 'promote-buffers<target=offset>' %s | FileCheck %s --check-prefix=OFFSET
; RUN: %lower 'promote-buffers<target=intel>' %s | FileCheck %s --check-prefix=INTEL
; RUN: %remarks 'promote-buffers<target=intel>' %s | FileCheck %s --check-prefix=REMARK --implicit-check-not=remark

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

; Three lanes take the room of three. What the call said of the old address is dropped.
; OFFSET-LABEL: @vectors(
; OFFSET: [[BYTES:%.*]] = mul i32 {{%.*}}, 12
; OFFSET-NEXT: [[WIDE:%.*]] = zext i32 [[BYTES]] to i64
; OFFSET-NEXT: [[GLOBAL:%.*]] = getelementptr i8, ptr addrspace(1) %a, i64 [[WIDE]]
; OFFSET-NEXT: [[GENERIC:%.*]] = addrspacecast ptr addrspace(1) [[GLOBAL]] to ptr addrspace(4)
; OFFSET-NEXT: @_Z6vload3mPU3AS4Kf(i64 0, ptr addrspace(4) [[GENERIC]])
; OFFSET-NEXT: [[TO:%.*]] = getelementptr i8, ptr addrspace(1) %a, i64 24
; OFFSET-NEXT: @_Z19__spirv_ocl_vstorenDv3_fmPU3AS1f(<3 x float> %v, i64 0, ptr addrspace(1) [[TO]])
; INTEL-LABEL: @vectors(
; INTEL: %v = load <3 x float>, ptr addrspace(131072) {{%.*}}, align 4
; INTEL-NEXT: store <3 x float> %v, ptr addrspace(131072) inttoptr (i32 24 to {{.*}}, align 4
; INTEL-NEXT: ret void
define spir_kernel void @vectors(ptr addrspace(1) align 16 %a, i16 %n) {
  %i = zext i16 %n to i64
  %generic = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  %v = call <3 x float> @_Z6vload3mPU3AS4Kf(i64 %i, ptr addrspace(4) align 16 dereferenceable(64) %generic)
  call void @_Z19__spirv_ocl_vstorenDv3_fmPU3AS1f(<3 x float> %v, i64 2, ptr addrspace(1) %a)
  ret void
}

; Three aligned halves take the room of four. LLVM's conversion rounds only to nearest.
; OFFSET-LABEL: @halves(
; OFFSET: [[TO:%.*]] = getelementptr i8, ptr addrspace(1) %a, i64 18
; OFFSET-NEXT: @_Z16vstore_half3_rtzDv3_fmPU3AS1Dh(<3 x float> %v, i64 0, ptr addrspace(1) [[TO]])
; INTEL-LABEL: @halves(
; INTEL-NEXT: [[HALVES:%.*]] = load <3 x half>, ptr addrspace(131072) inttoptr (i32 8 to {{.*}}, align 8
; INTEL-NEXT: %v = fpext <3 x half> [[HALVES]] to <3 x float>
; INTEL-NEXT: [[ROUNDED:%.*]] = fptrunc <3 x float> %v to <3 x half>
; INTEL-NEXT: store <3 x half> [[ROUNDED]], ptr addrspace(131072) inttoptr (i32 6 to {{.*}}, align 2
; REMARK: remark: {{.*}} __spirv_ocl_vstore_halfn_r not promoted: the builtin needs a pointer
; REMARK: remark: {{.*}} vstore_half3_rtz not promoted: the builtin needs a pointer
define spir_kernel void @halves(ptr addrspace(1) align 8 %a) {
  %v = call <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64 1, ptr addrspace(1) %a)
  call void @__spirv_ocl_vstore_halfn_r(<3 x float> %v, i64 1, ptr addrspace(1) %a, i32 0)
  call void @__spirv_ocl_vstore_halfn_r(<3 x float> %v, i64 2, ptr addrspace(1) %a, i32 1)
  call void @_Z16vstore_half3_rtzDv3_fmPU3AS1Dh(<3 x float> %v, i64 3, ptr addrspace(1) %a)
  ret void
}

; OFFSET-LABEL: @others(
; OFFSET: [[COUNTER:%.*]] = getelementptr i8, ptr addrspace(1) %a, i64 %
; OFFSET-NEXT: @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) [[COUNTER]])
; REMARK: remark: {{.*}} atomic_inc not promoted: the builtin needs a pointer, which only target=offset keeps
; REMARK: remark: {{.*}} vload3 not promoted: its offset may be negative; assume-non-negative and assume-small-buffers would allow it
; REMARK: remark: {{.*}} vload3 not promoted: its offset may reach 4 GiB; assume-small-buffers would allow it
; REMARK: remark: {{.*}} async_work_group_copy not promoted: it is a copy or a fill
define spir_kernel void @others(ptr addrspace(1) align 4 %a, ptr addrspace(3) %shared, i16 %n, i64 %any) {
  %i = zext i16 %n to i64
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
  %generic = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  call <3 x float> @_Z6vload3mPU3AS4Kf(i64 %any, ptr addrspace(4) %generic)
  ; It starts 4 bytes below 4 GiB.
  call <3 x float> @_Z6vload3mPU3AS4Kf(i64 357913941, ptr addrspace(4) %generic)
  call ptr @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3) %shared, ptr addrspace(1) %a, i64 4, ptr null)
  ret void
}

; One has a body of its own, and the other's type is not that of its name.
; INTEL-LABEL: @impostors(
; INTEL-NEXT: @_Z6vload2mPU3AS1Ki(i64 1, ptr addrspace(1) %a)
; INTEL-NEXT: @_Z6vload2mPU3AS1Kf(i64 1, ptr addrspace(1) %a)
define spir_kernel void @impostors(ptr addrspace(1) align 4 %a) {
  call <2 x i32> @_Z6vload2mPU3AS1Ki(i64 1, ptr addrspace(1) %a)
  call double @_Z6vload2mPU3AS1Kf(i64 1, ptr addrspace(1) %a)
  ret void
}

define <2 x i32> @_Z6vload2mPU3AS1Ki(i64 %i, ptr addrspace(1) %a) {
  ret <2 x i32> zeroinitializer
}

declare double @_Z6vload2mPU3AS1Kf(i64, ptr addrspace(1))
declare <3 x float> @_Z6vload3mPU3AS4Kf(i64, ptr addrspace(4))
declare <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64, ptr addrspace(1))
declare void @_Z19__spirv_ocl_vstorenDv3_fmPU3AS1f(<3 x float>, i64, ptr addrspace(1))
declare void @__spirv_ocl_vstore_halfn_r(<3 x float>, i64, ptr addrspace(1), i32)
declare void @_Z16vstore_half3_rtzDv3_fmPU3AS1Dh(<3 x float>, i64, ptr addrspace(1))
declare i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))
declare ptr @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
