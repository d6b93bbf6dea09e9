; Lanes lie side by side, even where a lone scalar would be padded.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

target datalayout = "e-p:32:32-f16:32"
define half @padded_half(ptr %p) {
; CHECK-LABEL: define {{.*}}@padded_half(
; CHECK-NEXT: %p.i3 = getelementptr inbounds i8, ptr %p, i32 6
; CHECK-NEXT: load half, ptr %p.i3, align 2
  %v = load <4 x half>, ptr %p, align 8
  %r = extractelement <4 x half> %v, i32 3
  ret half %r
}

define i24 @three_bytes(ptr %p) {
; CHECK-LABEL: define {{.*}}@three_bytes(
; CHECK-NEXT: %p.i1 = getelementptr inbounds i8, ptr %p, i32 3
; CHECK-NEXT: load i24, ptr %p.i1, align 1
  %v = load <2 x i24>, ptr %p, align 8
  %r = extractelement <2 x i24> %v, i32 1
  ret i24 %r
}
