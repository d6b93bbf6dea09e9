; In an array, each three-lane vector has room for a fourth lane. The back end leaves none, so the
; push constants are declared with four.
;
; RUN: %lower spirv-buffer-layouts,legalize-addressing %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

; CHECK: @pushed = {{.*}} { i32, [2 x <4 x float>] }
@pushed = external addrspace(13) global { i32, [2 x <3 x float>] }
; CHECK: @elsewhere = {{.*}} [2 x <3 x float>]
@elsewhere = external addrspace(3) global [2 x <3 x float>]

define <3 x float> @f(i32 %x) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: @pushed, i32 0, i32 1, i32 %i
; CHECK: ret <3 x float>
  %i = and i32 %x, 1
  %p = getelementptr { i32, [2 x <3 x float>] }, ptr addrspace(13) @pushed, i32 0, i32 1, i32 %i
  %r = load <3 x float>, ptr addrspace(13) %p
  ret <3 x float> %r
}
