; Flags that the C API cannot read still reach each lane.
;
; REQUIRES: llvm-20+
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define <2 x i1> @f(<2 x i32> %a, <2 x ptr> %p, ptr %out) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-2: trunc nuw i32
; CHECK-COUNT-2: getelementptr nuw float, ptr
; CHECK-COUNT-2: icmp samesign ult i8
  %t = trunc nuw <2 x i32> %a to <2 x i8>
  %g = getelementptr nuw float, <2 x ptr> %p, <2 x i8> %t
  store <2 x ptr> %g, ptr %out
  %c = icmp samesign ult <2 x i8> %t, splat (i8 3)
  ret <2 x i1> %c
}
