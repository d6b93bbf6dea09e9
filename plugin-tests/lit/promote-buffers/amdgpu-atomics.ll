; An atomic keeps its ordering and scope on a fat pointer, or stays where the back end has none.
;
; RUN: %lower 'promote-buffers<target=amdgpu>' %s | FileCheck %s --check-prefix=%if llvm-20+ %{FAT%} %else %{PLAIN%}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %buffer) "target-cpu"="gfx1100" {
; FAT: addrspacecast ptr addrspace(8) {{.*}} to ptr addrspace(7)
; FAT: atomicrmw add ptr addrspace(7) {{.*}}, i32 1 syncscope("agent") acq_rel
; PLAIN: atomicrmw add ptr addrspace(1) %buffer
  atomicrmw add ptr addrspace(1) %buffer, i32 1 syncscope("agent") acq_rel
  ret void
}
