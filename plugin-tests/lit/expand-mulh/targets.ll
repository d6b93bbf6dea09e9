; With if-needed, it expands only for targets that have no i128. A product that is used whole is
; rebuilt from its halves.
;
; RUN: %unchanged 'expand-mulh<if-needed>' %s
; RUN: %unchanged dxil-pipeline %s
; RUN: %lower 'expand-mulh<if-needed>' %s -mtriple=dxil-pc-shadermodel6.6-compute | FileCheck %s --implicit-check-not='mul i128'
; RUN: %lower 'expand-mulh<if-needed>' %s -mtriple=spirv64-unknown-unknown | FileCheck %s --implicit-check-not='mul i128'

define i128 @f(i64 %a) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: shl i128 {{.*}}, 64
; CHECK-NEXT: %r = or i128
  %x = zext i64 %a to i128
  %r = mul i128 %x, %x
  ret i128 %r
}
