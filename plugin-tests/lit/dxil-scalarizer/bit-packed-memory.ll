; Lanes that share a byte are read and written through that byte, in either byte order.
;
; RUN: %lower dxil-scalarizer %s -data-layout=e | FileCheck %s --check-prefixes=CHECK,LE
; RUN: %lower dxil-scalarizer %s -data-layout=E | FileCheck %s --check-prefixes=CHECK,BE

define i1 @load_bit(ptr %p) {
; CHECK-LABEL: define {{.*}}@load_bit(
; CHECK-NEXT: [[BYTE:%.*]] = load i8, ptr %p
; LE-NEXT: [[BITS:%.*]] = lshr i8 [[BYTE]], 2
; BE-NEXT: [[BITS:%.*]] = lshr i8 [[BYTE]], 5
; CHECK-NEXT: trunc i8 [[BITS]] to i1
  %v = load <8 x i1>, ptr %p
  %r = extractelement <8 x i1> %v, i32 2
  ret i1 %r
}

define void @spare_bits_are_zero(ptr %p) {
; CHECK-LABEL: define {{.*}}@spare_bits_are_zero(
; LE-NEXT: store i8 1, ptr %p
; BE-NEXT: store i8 4, ptr %p
; CHECK-NEXT: ret void
  store <3 x i1> <i1 true, i1 false, i1 false>, ptr %p
  ret void
}

define void @lanes_across_bytes(ptr %p) {
; CHECK-LABEL: define {{.*}}@lanes_across_bytes(
; LE: zext i10 1 to i16
; BE: zext i10 32 to i16
; CHECK-COUNT-2: store i8
  store <2 x i5> <i5 1, i5 0>, ptr %p
  ret void
}

define void @poison_stays_in_its_lane(<2 x i4> %v, ptr %p) {
; CHECK-LABEL: define {{.*}}@poison_stays_in_its_lane(
; CHECK-COUNT-2: freeze i4
; CHECK: store i8
; CHECK-NEXT: ret void
  store <2 x i4> %v, ptr %p
  ret void
}
