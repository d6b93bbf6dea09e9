; The back end swaps the halves of an i64 in these. DXIL has an operation for them.
;
; RUN: %lower expand-operations %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s
; RUN: %unchanged expand-operations %s -mtriple=dxil-pc-shadermodel6.6-compute
; REQUIRES: llvm-20+

; CHECK-LABEL: @lowest(
; CHECK-COUNT-2: call i32 @llvm.spv.firstbitlow.i32(
; CHECK-NOT: call
; CHECK: ret
define i32 @lowest(i64 %x) {
  %bit = call i32 @llvm.spv.firstbitlow.i64(i64 %x)
  ret i32 %bit
}

; CHECK-LABEL: @highest_signed(
; CHECK: ashr <2 x i64> %x, splat (i64 63)
; CHECK-COUNT-2: call <2 x i32> @llvm.spv.firstbituhigh.v2i32(
; CHECK-NOT: call
; CHECK: ret
define <2 x i32> @highest_signed(<2 x i64> %x) {
  %bit = call <2 x i32> @llvm.spv.firstbitshigh.v2i64(<2 x i64> %x)
  ret <2 x i32> %bit
}

; CHECK-LABEL: @short(
; CHECK-NEXT: call i32 @llvm.spv.firstbituhigh.i16(i16 %x)
define i32 @short(i16 %x) {
  %bit = call i32 @llvm.spv.firstbituhigh.i16(i16 %x)
  ret i32 %bit
}
