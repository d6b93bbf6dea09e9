; A flag is clear only if the kernel and its callees touch no global memory but the arguments'.
;
; RUN: %opt -passes='print<buffer-access>' -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=kernel

target triple = "amdgcn-amd-amdhsa"

@g = addrspace(1) global i32 0
@shared = addrspace(3) global i32 undef

define internal void @write(ptr addrspace(1) %p, i1 %again) {
  store i32 0, ptr addrspace(1) %p
  br i1 %again, label %recurse, label %done
recurse:
  call void @write(ptr addrspace(1) %p, i1 false)
  br label %done
done:
  ret void
}

define weak void @replaceable() {
  ret void
}

define amdgpu_kernel void @arguments_and_local_memory(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel arguments_and_local_memory
; CHECK: non-argument: load=no store=no atomic=no
  %either = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  store i32 0, ptr addrspace(1) %either
  load i32, ptr addrspace(3) @shared
  fence seq_cst
  call void @write(ptr addrspace(1) %a, i1 %c)
  ret void
}

define amdgpu_kernel void @global_through_a_callee(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel global_through_a_callee
; CHECK: non-argument: load=no store=yes atomic=no
  call void @write(ptr addrspace(1) @g, i1 %c)
  ret void
}

define amdgpu_kernel void @loaded_pointer(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel loaded_pointer
; CHECK: non-argument: load=no store=no atomic=yes
  %p = load ptr addrspace(1), ptr addrspace(1) %a
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

define amdgpu_kernel void @argument_or_global(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel argument_or_global
; CHECK: non-argument: load=yes store=no atomic=no
  %p = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) @g
  load i32, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @copy_from_a_global(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel copy_from_a_global
; CHECK: non-argument: load=yes store=no atomic=no
  call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) %a, ptr addrspace(1) @g, i32 4, i1 false)
  ret void
}

define amdgpu_kernel void @masked_store(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel masked_store
; CHECK: non-argument: load=no store=yes atomic=no
  call void @llvm.masked.store.v1i32.p1(<1 x i32> <i32 1>, ptr addrspace(1) @g, i32 4, <1 x i1> <i1 1>)
  ret void
}

define amdgpu_kernel void @unknown_call(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel unknown_call
; CHECK: non-argument: load=yes store=yes atomic=yes
  call void @unknown()
  ret void
}

define amdgpu_kernel void @replaceable_callee(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel replaceable_callee
; CHECK: non-argument: load=yes store=yes atomic=yes
  call void @replaceable()
  ret void
}

define amdgpu_kernel void @calls_that_cannot_reach_a_global(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
; CHECK-LABEL: kernel calls_that_cannot_reach_a_global
; CHECK: non-argument: load=no store=no atomic=no
  call void @pure() memory(none)
  call void @through(ptr addrspace(1) %a) memory(argmem: readwrite)
  ret void
}

declare void @llvm.memcpy.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)
declare void @llvm.masked.store.v1i32.p1(<1 x i32>, ptr addrspace(1), i32, <1 x i1>)
declare void @unknown()
declare void @pure()
declare void @through(ptr addrspace(1))
