; Only an offset that is proven or promised to lie in [0, 4 GiB) is promoted. Each other access has
; a remark, which names the promise that it lacks.
;
; RUN: %unchanged 'promote-buffers<target=offset>' %s
; RUN: %remarks 'promote-buffers<target=offset>' %s | FileCheck %s --check-prefixes=CHECK,SIGN,SIZE --implicit-check-not=remark
; RUN: %remarks 'promote-buffers<target=offset;assume-small-buffers>' %s | FileCheck %s --check-prefixes=CHECK,SIGN --implicit-check-not=remark
; RUN: %remarks 'promote-buffers<target=offset;assume-non-negative>' %s | FileCheck %s --check-prefixes=CHECK,SIZE --implicit-check-not=remark
; RUN: %lower 'promote-buffers<target=offset;assume-small-buffers;assume-non-negative>' %s | FileCheck %s --check-prefix=BOTH

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @f(ptr addrspace(1) %buffer, ptr addrspace(3) %shared, i8 %signed, i32 %unsigned) {
; BOTH: sext i8 %signed to i32
; BOTH-COUNT-3: getelementptr i8, ptr addrspace(1) %buffer
; SIGN: remark: {{.*}} store not promoted: its offset may be negative; assume-non-negative would allow it
  %before = getelementptr i32, ptr addrspace(1) %buffer, i8 %signed
  store i32 1, ptr addrspace(1) %before
; SIZE: remark: {{.*}} store not promoted: its offset may reach 4 GiB; assume-small-buffers would allow it
  %wide = zext i32 %unsigned to i64
  %far = getelementptr i32, ptr addrspace(1) %buffer, i64 %wide
  store i32 1, ptr addrspace(1) %far
; SIZE: remark: {{.*}} store not promoted: its offset may reach 4 GiB
  %across = getelementptr i16, ptr addrspace(1) %buffer, i64 2147483647
  store i32 1, ptr addrspace(1) %across
; CHECK: remark: {{.*}} store not promoted: it does not come from one buffer argument
  store i32 1, ptr addrspace(3) %shared
  ret void
}
