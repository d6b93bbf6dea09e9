; A bound buffer is a 32-bit address space of its own, and its base must be known to be aligned.
;
; RUN: %lower 'promote-buffers<target=intel>' %s | FileCheck %s
; RUN: %remarks 'promote-buffers<target=intel>' %s | FileCheck %s --check-prefix=REMARK
; RUN: %lower 'promote-buffers<target=intel;assume-aligned>' %s | FileCheck %s --check-prefix=ALIGNED

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

; CHECK: target datalayout = "{{.*}}-p131072:32:32:32

define spir_kernel void @f(ptr addrspace(1) %unaligned, i32 %n, ptr addrspace(1) align 4 %second) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: load i32, ptr addrspace(1) %unaligned
; CHECK: store i32 %v, ptr addrspace(131072) inttoptr (i32 8 to
; REMARK: load not promoted: the argument is not known to be 4-byte aligned; assume-aligned would allow it
; ALIGNED: load i32, ptr addrspace(131072)
; ALIGNED: store i32 %v, ptr addrspace(131073)
  %v = load i32, ptr addrspace(1) %unaligned
  %p = getelementptr i32, ptr addrspace(1) %second, i32 2
  store i32 %v, ptr addrspace(1) %p
  ret void
}
