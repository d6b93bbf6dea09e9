; No function of a shader is optimized by the back end, and no pointer crosses a block.
;
; RUN: %lower spirv-guard %s | FileCheck %s
; RUN: %unchanged spirv-guard %s -mtriple=spirv64-unknown-unknown

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@g = internal addrspace(10) global [4 x i32] zeroinitializer

define void @address_from_another_block(i32 %i) {
; CHECK-LABEL: define {{.*}}@address_from_another_block(
; CHECK-SAME: #0
; CHECK: {{^}}next:
; CHECK-NEXT: [[AT:%.*]] = getelementptr [4 x i32], ptr addrspace(10) @g, i32 0, i32 %i
; CHECK-NEXT: store i32 2, ptr addrspace(10) [[AT]]
; CHECK-NEXT: store i32 3, ptr addrspace(10) [[AT]]
entry:
  %p = getelementptr [4 x i32], ptr addrspace(10) @g, i32 0, i32 %i
  store i32 1, ptr addrspace(10) %p
  br label %next
next:
  store i32 2, ptr addrspace(10) %p
  store i32 3, ptr addrspace(10) %p
  ret void
}

; The back end would compute a constant address once, in the entry block.
define void @constant_address() {
; CHECK-LABEL: define {{.*}}@constant_address(
; CHECK: {{^}}next:
; CHECK-NEXT: [[AT:%.*]] = getelementptr {{.*}}@g, i32 0, i32 2
; CHECK-NEXT: store i32 1, ptr addrspace(10) [[AT]]
entry:
  br label %next
next:
  store i32 1, ptr addrspace(10) getelementptr ([4 x i32], ptr addrspace(10) @g, i32 0, i32 2)
  ret void
}

; These attributes cannot stand beside `optnone`.
define void @other_attributes() alwaysinline optsize minsize {
; CHECK-LABEL: define {{.*}}@other_attributes(
; CHECK-SAME: #0
  ret void
}

; CHECK: attributes #0 = { noinline optnone "spirv-guard" }
