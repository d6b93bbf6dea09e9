; A pointer that advances in a loop has no upper bound, but with that promised it becomes an offset.
;
; RUN: %remarks 'promote-buffers<target=offset>' %s | FileCheck %s --check-prefix=REMARK
; RUN: %lower 'promote-buffers<target=offset;assume-small-buffers>' %s | FileCheck %s --implicit-check-not='phi ptr'

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

; REMARK: its offset may reach 4 GiB
define spir_kernel void @f(ptr addrspace(1) %buffer, i1 %c) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: [[OFFSET:%.*]] = phi i32 [ 0, %entry ]
; CHECK-NEXT: [[BYTES:%.*]] = mul i32 [[OFFSET]], 4
; CHECK-NEXT: zext i32 [[BYTES]] to i64
; CHECK: add i32 [[OFFSET]], 1
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %buffer, %entry ], [ %next, %loop ]
  store i32 1, ptr addrspace(1) %p
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  br i1 %c, label %loop, label %done
done:
  ret void
}
