; For DXIL, clang claims 16 bytes of alignment for a 12-byte vector. The lanes do not repeat that.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

define <3 x float> @f(ptr %p) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-3: load float, ptr {{.*}}, align 4
  %v = load <3 x float>, ptr %p, align 16
  ret <3 x float> %v
}
