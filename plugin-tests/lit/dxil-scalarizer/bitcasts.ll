; A bitcast that changes the number of lanes becomes shifts that follow the byte order.
;
; RUN: %lower dxil-scalarizer %s -data-layout=e | FileCheck %s --check-prefixes=CHECK,LE
; RUN: %lower dxil-scalarizer %s -data-layout=E | FileCheck %s --check-prefixes=CHECK,BE

define float @scalar_to_lanes(i64 %x) {
; CHECK-LABEL: define {{.*}}@scalar_to_lanes(
; LE-NEXT: [[LANE:%.*]] = trunc i64 %x to i32
; BE-NEXT: [[HIGH:%.*]] = lshr i64 %x, 32
; BE-NEXT: [[LANE:%.*]] = trunc i64 [[HIGH]] to i32
; CHECK-NEXT: %v.i0 = bitcast i32 [[LANE]] to float
  %v = bitcast i64 %x to <2 x float>
  %r = extractelement <2 x float> %v, i32 0
  ret float %r
}

define i32 @fewer_lanes(<4 x i16> %v) {
; CHECK-LABEL: define {{.*}}@fewer_lanes(
; CHECK-NOT: %v.i0
; CHECK-DAG: [[A:%.*]] = zext i16 %v.i2 to i32
; CHECK-DAG: [[B:%.*]] = zext i16 %v.i3 to i32
; LE-DAG: shl i32 [[B]], 16
; BE-DAG: shl i32 [[A]], 16
; CHECK: %w.i1 = or i32
  %w = bitcast <4 x i16> %v to <2 x i32>
  %r = extractelement <2 x i32> %w, i32 1
  ret i32 %r
}

define i16 @lane_that_straddles_two(<2 x i24> %v) {
; CHECK-LABEL: define {{.*}}@lane_that_straddles_two(
; LE: lshr i24 %v.i0, 16
; BE: lshr i24 %v.i1, 16
; CHECK: %w.i1 = or i16
  %w = bitcast <2 x i24> %v to <3 x i16>
  %r = extractelement <3 x i16> %w, i32 1
  ret i16 %r
}

define i4 @mask_to_integer(i1 %x) {
; CHECK-LABEL: define {{.*}}@mask_to_integer(
; CHECK-NEXT: [[BIT:%.*]] = zext i1 %x to i4
; LE-NEXT: shl i4 [[BIT]], 1
; BE-NEXT: shl i4 [[BIT]], 2
  %v = insertelement <4 x i1> zeroinitializer, i1 %x, i32 1
  %r = bitcast <4 x i1> %v to i4
  ret i4 %r
}

; LLVM's own folder gives 2 here.
define i32 @constant_lane_that_straddles_two() {
; CHECK-LABEL: define {{.*}}@constant_lane_that_straddles_two(
; LE-NEXT: ret i32 50331650
; BE-NEXT: ret i32 512
  %w = bitcast <4 x i24> <i24 2, i24 3, i24 4, i24 5> to <3 x i32>
  %r = extractelement <3 x i32> %w, i32 0
  ret i32 %r
}
