; A run-time index picks among a few lanes by selects, and among many through an entry-block array
; that it cannot leave.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define i32 @few(i64 %i) {
; CHECK-LABEL: define {{.*}}@few(
; CHECK: [[ONE:%.*]] = icmp eq i32 [[I:%.*]], 1
; CHECK-NEXT: [[PICKED:%.*]] = select i1 [[ONE]], i32 6, i32 5
; CHECK-NEXT: [[TWO:%.*]] = icmp eq i32 [[I]], 2
; CHECK-NEXT: %r = select i1 [[TWO]], i32 7, i32 [[PICKED]]
  %r = extractelement <3 x i32> <i32 5, i32 6, i32 7>, i64 %i
  ret i32 %r
}

define <2 x i32> @insert_with_one_bit(i32 %x, i1 %i) {
; CHECK-LABEL: define {{.*}}@insert_with_one_bit(
; CHECK: zext i1 %i to i32
; CHECK: %r.i0 = select i1 {{.*}}, i32 %x, i32 5
; CHECK: %r.i1 = select i1 {{.*}}, i32 %x, i32 6
  %r = insertelement <2 x i32> <i32 5, i32 6>, i32 %x, i1 %i
  ret <2 x i32> %r
}

define float @many(<16 x float> %v, i32 %i) {
; CHECK-LABEL: define {{.*}}@many(
; CHECK-NEXT: entry:
; CHECK-NEXT: [[ARRAY:%.*]] = alloca [16 x float]
; CHECK-COUNT-16: store float
; CHECK: later:
; CHECK-NEXT: [[FROZEN:%.*]] = freeze i32 %i
; CHECK-NEXT: [[INDEX:%.*]] = and i32 [[FROZEN]], 15
; CHECK-NEXT: getelementptr inbounds [16 x float], ptr [[ARRAY]], i32 0, i32 [[INDEX]]
entry:
  br label %later
later:
  %r = extractelement <16 x float> %v, i32 %i
  ret float %r
}
