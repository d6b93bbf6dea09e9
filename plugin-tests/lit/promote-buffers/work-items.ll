; The ranges of work-item ids bound an offset, and are not left in the module.
;
; DEFINE: %{passes} = promote-buffers<target=intel;assume-aligned
; RUN: %lower '%{passes}>' %s | FileCheck %s --check-prefixes=CHECK,PLAIN --implicit-check-not='!range'
; RUN: %lower '%{passes};assume-small-buffers>' %s | FileCheck %s --check-prefixes=CHECK,SMALL
; RUN: %remarks '%{passes}>' %s | grep store | FileCheck %s --check-prefix=REMARK --implicit-check-not=remark
; RUN: %lower 'promote-buffers<target=offset>' %s | FileCheck %s --check-prefix=CALLED

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInLocalInvocationId = external addrspace(1) constant <3 x i64>

; Four steps of 1 GiB fit, and eight do not.
; CHECK-LABEL: define {{.*}}@required_x(
; CHECK: store i8 1, ptr addrspace(131072)
define spir_kernel void @required_x(ptr addrspace(1) %a) !reqd_work_group_size !{i32 4, i32 8, i32 1} {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %p = getelementptr [1073741824 x i8], ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define {{.*}}@required_y(
; PLAIN: store i8 1, ptr addrspace(1) %p
; SMALL: store i8 1, ptr addrspace(131072)
; REMARK: remark: {{.*}} its offset may reach 4 GiB; assume-small-buffers would allow it
define spir_kernel void @required_y(ptr addrspace(1) %a) !reqd_work_group_size !{i32 4, i32 8, i32 1} {
  %i = call i64 @_Z12get_local_idj(i32 1)
  %p = getelementptr [1073741824 x i8], ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; A size reaches what an id stays below.
; CHECK-LABEL: define {{.*}}@size(
; PLAIN: store i8 1, ptr addrspace(1) %p
; SMALL: store i8 1, ptr addrspace(131072)
; REMARK: remark: {{.*}} its offset may reach 4 GiB; assume-small-buffers would allow it
define spir_kernel void @size(ptr addrspace(1) %a) !reqd_work_group_size !{i32 4, i32 8, i32 1} {
  %i = call i64 @_Z14get_local_sizej(i32 0)
  %p = getelementptr [1073741824 x i8], ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define {{.*}}@amdgpu_limit(
; CHECK: store i8 1, ptr addrspace(131072)
define spir_kernel void @amdgpu_limit(ptr addrspace(1) %a) "amdgpu-flat-work-group-size"="1,256" {
  %i = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define {{.*}}@variable(
; CHECK: store i8 1, ptr addrspace(131072)
define spir_kernel void @variable(ptr addrspace(1) %a) !reqd_work_group_size !{i32 4, i32 8, i32 1} {
  %ids = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId
  %i = extractelement <3 x i64> %ids, i32 1
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define {{.*}}@between_lanes(
; CHECK: store i8 1, ptr addrspace(1) %p
; REMARK: remark: {{.*}} its offset may be negative; assume-non-negative and assume-small-buffers would allow it
define spir_kernel void @between_lanes(ptr addrspace(1) %a) !reqd_work_group_size !{i32 4, i32 8, i32 1} {
  %i = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId, i64 4)
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; A local id fits an int in a group of any size.
; CHECK-LABEL: define {{.*}}@local_as_int(
; PLAIN: store i8 1, ptr addrspace(1) %p
; SMALL: store i8 1, ptr addrspace(131072)
; REMARK: remark: {{.*}} its offset may reach 4 GiB; assume-small-buffers would allow it
define spir_kernel void @local_as_int(ptr addrspace(1) %a) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %int = trunc i64 %id to i32
  %i = sext i32 %int to i64
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define {{.*}}@global(
; PLAIN: store i8 1, ptr addrspace(1) %p
; SMALL: store i8 1, ptr addrspace(131072)
; REMARK: remark: {{.*}} its offset may reach 4 GiB; assume-small-buffers would allow it
define spir_kernel void @global(ptr addrspace(1) %a) {
  %i = call i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; A global id need not.
; CHECK-LABEL: define {{.*}}@global_as_int(
; CHECK: store i8 1, ptr addrspace(1) %p
; REMARK: remark: {{.*}} its offset may be negative; assume-non-negative and assume-small-buffers would allow it
define spir_kernel void @global_as_int(ptr addrspace(1) %a) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %int = trunc i64 %id to i32
  %i = sext i32 %int to i64
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

; Called as a function, a kernel runs in the groups of its caller.
; CALLED-LABEL: define {{.*}}@called(
; CALLED: getelementptr i32, ptr addrspace(1) %a, i64 %i
; REMARK: remark: {{.*}} the module calls the kernel
define spir_kernel void @called(ptr addrspace(1) %a) !reqd_work_group_size !{i32 4, i32 1, i32 1} {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %a, i64 %i
  store i8 1, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @caller(ptr addrspace(1) %a) {
  call spir_func void @called(ptr addrspace(1) %a)
  ret void
}

declare i64 @_Z12get_local_idj(i32)
declare i64 @_Z14get_local_sizej(i32)
declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
