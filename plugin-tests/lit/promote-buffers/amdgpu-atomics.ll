; On a buffer the back end drops an atomic's ordering and scope, so none is promoted.
;
; RUN: %unchanged 'promote-buffers<target=amdgpu>' %s
; RUN: %remarks 'promote-buffers<target=amdgpu>' %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK: load not promoted: it is atomic
; CHECK: atomicrmw not promoted: it is atomic
; CHECK: cmpxchg not promoted: it is atomic
; CHECK: store not promoted: it is atomic
define amdgpu_kernel void @f(ptr addrspace(1) %buffer) "target-cpu"="gfx1100" {
  %x = load atomic i32, ptr addrspace(1) %buffer syncscope("agent") acquire, align 4
  %y = atomicrmw add ptr addrspace(1) %buffer, i32 %x monotonic
  cmpxchg ptr addrspace(1) %buffer, i32 0, i32 1 acq_rel monotonic
  store atomic i32 %y, ptr addrspace(1) %buffer syncscope("agent") release, align 4
  ret void
}

; CHECK: atomic_inc not promoted: it is atomic
define amdgpu_kernel void @builtin(ptr addrspace(1) %buffer) "target-cpu"="gfx1100" {
  call i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %buffer)
  ret void
}

declare i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
