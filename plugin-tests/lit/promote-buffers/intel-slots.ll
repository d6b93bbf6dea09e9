; Slots go to the writable images, and then to the buffers that have a promoted access, in the order
; of the parameters. Each such buffer is marked with its slot.
;
; RUN: %lower 'promote-buffers<target=intel>' %s | FileCheck %s
; RUN: %remarks 'promote-buffers<target=intel>' %s | FileCheck %s --check-prefix=REMARK
; RUN: %lower 'promote-buffers<target=intel>,promote-buffers<target=intel;assume-aligned>' %s \
; RUN:   | FileCheck %s --check-prefix=AGAIN

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: define {{.*}}@image_types(
; CHECK-SAME: align 4 %unused, ptr addrspace(1) align 4 "buffer-slot"="2" %a,
; CHECK-SAME: "buffer-slot"="3" %b,
; CHECK-NEXT: store i32 2, ptr addrspace(131075) null
; CHECK-NEXT: store i32 1, ptr addrspace(131074) null
define spir_kernel void @image_types(ptr addrspace(1) align 4 %unused, ptr addrspace(1) align 4 %a,
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %read, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %write,
    ptr addrspace(1) align 4 %b, target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 2) %both) {
  store i32 2, ptr addrspace(1) %b
  store i32 1, ptr addrspace(1) %a
  ret void
}

; An image that is a pointer is known by the kernel's metadata.
; CHECK-LABEL: define {{.*}}@image_pointers(
; CHECK-NEXT: store i32 1, ptr addrspace(131073) null
define spir_kernel void @image_pointers(ptr addrspace(1) %read, ptr addrspace(1) %write, ptr addrspace(1) align 4 %a)
    !kernel_arg_base_type !{!"image2d_t", !"image2d_t", !"image_row*"}
    !kernel_arg_access_qual !{!"read_only", !"write_only", !"none"} {
  store i32 1, ptr addrspace(1) %a
  ret void
}

; A second run does not give a slot out twice.
; AGAIN-LABEL: define {{.*}}@two_runs(
; AGAIN-SAME: "buffer-slot"="1" %late, {{.*}}"buffer-slot"="0" %early
; AGAIN-NEXT: store i32 1, ptr addrspace(131073) null
; AGAIN-NEXT: store i32 2, ptr addrspace(131072) null
define spir_kernel void @two_runs(ptr addrspace(1) %late, ptr addrspace(1) align 4 %early) {
  store i32 1, ptr addrspace(1) %late
  store i32 2, ptr addrspace(1) %early
  ret void
}

; The slot and the pointer now lead to the same memory, so `noalias` and `memory` have to go.
; CHECK-LABEL: define {{.*}}@wide_atomic(
; CHECK-SAME: ptr addrspace(1) align 8 "buffer-slot"="0" %a) {
; CHECK-NEXT: atomicrmw add ptr addrspace(131072) null, i32 1
; CHECK-NEXT: atomicrmw add ptr addrspace(1) %a, i64 1
; REMARK: atomicrmw not promoted: an atomic on a 64-bit integer needs a full address
define spir_kernel void @wide_atomic(ptr addrspace(1) noalias align 8 %a) memory(argmem: readwrite) {
  atomicrmw add ptr addrspace(1) %a, i32 1 monotonic
  atomicrmw add ptr addrspace(1) %a, i64 1 monotonic
  ret void
}

; Its caller may pass a buffer other than the one in the slot.
; CHECK-LABEL: define {{.*}}@called(
; CHECK-NEXT: store i32 1, ptr addrspace(1) %a
; REMARK: store not promoted: the module calls the kernel, and cannot bind its buffers
define spir_kernel void @called(ptr addrspace(1) align 4 %a) {
  store i32 1, ptr addrspace(1) %a
  ret void
}

define spir_kernel void @caller(ptr addrspace(1) %a, ptr addrspace(1) %b) {
  call spir_func void @called(ptr addrspace(1) %b)
  ret void
}
