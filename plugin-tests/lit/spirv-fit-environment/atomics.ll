; Vulkan has no scope wider than the device. OpenCL has.
;
; RUN: %lower spirv-fit-environment %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s
; RUN: %unchanged spirv-fit-environment %s -mtriple=spirv64

define void @count(ptr addrspace(3) %p) {
; CHECK: atomicrmw add ptr addrspace(3) %p, i32 1 syncscope("device") monotonic
  %a = atomicrmw add ptr addrspace(3) %p, i32 1 monotonic
; CHECK: atomicrmw add ptr addrspace(3) %p, i32 2 syncscope("workgroup") monotonic
  %b = atomicrmw add ptr addrspace(3) %p, i32 2 syncscope("workgroup") monotonic
; The back end drops `atomic` from a load.
; CHECK: load atomic volatile i32
  %c = load atomic i32, ptr addrspace(3) %p monotonic, align 4
; CHECK: fence syncscope("device") acquire
  fence acquire
  ret void
}
