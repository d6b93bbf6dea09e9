; On DXIL a mask needs neither an integer of its own width nor bytes.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=i8 --implicit-check-not=i4

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

define i1 @none(<4 x i1> %m) {
; CHECK-LABEL: define {{.*}}@none(
; CHECK-COUNT-3: or i1
; CHECK-NEXT: xor i1 {{.*}}, true
  %bits = bitcast <4 x i1> %m to i4
  %r = icmp eq i4 %bits, 0
  ret i1 %r
}

define i32 @bits(<4 x i1> %m) {
; CHECK-LABEL: define {{.*}}@bits(
; CHECK: select i1 {{.*}}, i32 8, i32 0
; CHECK-NEXT: or i32
  %bits = bitcast <4 x i1> %m to i4
  %r = zext i4 %bits to i32
  ret i32 %r
}

define i1 @bool_vector_in_memory(ptr %p) {
; CHECK-LABEL: define {{.*}}@bool_vector_in_memory(
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds i32, ptr %p, i32 2
; CHECK-NEXT: [[WORD:%.*]] = load i32, ptr [[AT]]
; CHECK-NEXT: trunc i32 [[WORD]] to i1
  %v = load <128 x i1>, ptr %p, align 4
  %r = extractelement <128 x i1> %v, i32 64
  ret i1 %r
}
