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
; CHECK-NEXT: offset unknown{{$}}
  load i8, ptr addrspace(4) null
; CHECK-NEXT: offset unknown{{$}}
  load i8, ptr addrspace(2031616) null
  ret void
}
