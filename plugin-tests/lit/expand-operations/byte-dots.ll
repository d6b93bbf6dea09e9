; The back end cuts each product to a byte.
;
; RUN: %lower expand-operations %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s
; REQUIRES: llvm-21+

; CHECK-LABEL: @signed(
; CHECK-COUNT-8: ashr i32
; CHECK-COUNT-4: mul i32
; CHECK-NOT: call
define i32 @signed(i32 %sum, i32 %x, i32 %y) {
  %dot = call i32 @llvm.spv.dot4add.i8packed(i32 %sum, i32 %x, i32 %y)
  ret i32 %dot
}
