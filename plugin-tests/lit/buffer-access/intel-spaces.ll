; Intel's address spaces are decoded into a kind and an index, and other numbers are not.
;
; RUN: %opt -passes='print<buffer-access>' -disable-output %s 2>&1 | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @f() {
; CHECK-LABEL: kernel f
; CHECK-NEXT: offset unknown, stateless{{$}}
  load i8, ptr addrspace(1) null
; CHECK-NEXT: offset unknown, read-only stateless{{$}}
  load i8, ptr addrspace(2) null
; CHECK-NEXT: offset unknown, workgroup{{$}}
  load i8, ptr addrspace(3) null
; CHECK-NEXT: offset unknown, constant buffer 3{{$}}
  load i8, ptr addrspace(65539) null
; CHECK-NEXT: offset unknown, UAV 0{{$}}
  load i8, ptr addrspace(131072) null
; CHECK-NEXT: offset unknown, bindless, dynamically indexed{{$}}
  load i8, ptr addrspace(2490368) null
; CHECK-NEXT: offset unknown, stateless A32{{$}}
  load i8, ptr addrspace(5) null
; CHECK-NEXT: offset unknown, SSH bindless 1{{$}}
  load i8, ptr addrspace(983041) null
; CHECK-NEXT: offset unknown, SSH bindless constant 0{{$}}
  load i8, ptr addrspace(1048576) null
; CHECK-NEXT: offset unknown, SSH bindless texture 0{{$}}
  load i8, ptr addrspace(1114112) null
; CHECK-NEXT: offset unknown, bindless read-only 2{{$}}
  load i8, ptr addrspace(1179650) null
; CHECK-NEXT: offset unknown, bindless write-only, dynamically indexed{{$}}
  load i8, ptr addrspace(3342336) null
; With bit 22, for caching, and then bit 23 and the dimensions of an image.
; CHECK-NEXT: offset unknown, UAV 6{{$}}
  load i8, ptr addrspace(4325382) null
; CHECK-NEXT: offset unknown, resource 7{{$}}
  load i8, ptr addrspace(8609799) null
; CHECK-NEXT: offset unknown{{$}}
  load i8, ptr addrspace(1310720) null
; CHECK-NEXT: offset unknown{{$}}
  load i8, ptr addrspace(4) null
; CHECK-NEXT: offset unknown{{$}}
  load i8, ptr addrspace(2031616) null
  ret void
}
