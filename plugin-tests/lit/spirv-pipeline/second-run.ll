; The first run leaves nothing illegal or needless for a second to find. %lower checks that.
;
; RUN: %lower spirv-pipeline %s | FileCheck %s --implicit-check-not=extractvalue

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@pair = internal addrspace(10) global { i32, float } zeroinitializer
@words = internal addrspace(10) global [4 x i32] zeroinitializer

; A struct that is stored member by member is loaded that way too.
define void @copy_into_words() {
; CHECK-LABEL: define {{.*}}@copy_into_words(
; CHECK: load i32
; CHECK: load float
; CHECK-COUNT-2: store i32
  %v = load { i32, float }, ptr addrspace(10) @pair
  store { i32, float } %v, ptr addrspace(10) @words
  ret void
}

; Each block makes an address once.
define void @address_in_two_blocks(i32 %i) {
; CHECK-LABEL: define {{.*}}@address_in_two_blocks(
; CHECK: {{^}}next:
; CHECK-NEXT: [[AT:%.*]] = getelementptr
; CHECK-NEXT: store i32 2, ptr addrspace(10) [[AT]]
; CHECK-NEXT: store i32 3, ptr addrspace(10) [[AT]]
entry:
  %p = getelementptr inbounds [4 x i32], ptr addrspace(10) @words, i32 0, i32 %i
  store i32 1, ptr addrspace(10) %p
  br label %next
next:
  store i32 2, ptr addrspace(10) %p
  %q = getelementptr [4 x i32], ptr addrspace(10) @words, i32 0, i32 %i
  store i32 3, ptr addrspace(10) %q
  ret void
}
