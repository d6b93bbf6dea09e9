; x86 returns some floats of a struct on the x87 stack, which changes a signalling NaN. So there the
; lanes are returned as integers.
;
; RUN: %lower dxil-data-scalarization %s -mtriple=x86_64-unknown-linux-gnu | FileCheck %s --check-prefix=X86
; RUN: %lower dxil-data-scalarization %s -mtriple=i686-unknown-linux-gnu | FileCheck %s --check-prefix=X86
; RUN: %lower dxil-data-scalarization %s -mtriple=aarch64-unknown-linux-gnu | FileCheck %s

; X86: define internal { i32, i32, i32 } @same(float %v.i0,
; CHECK: define internal { float, float, float } @same(float %v.i0,
define internal <3 x float> @same(<3 x float> %v) {
  ret <3 x float> %v
}
