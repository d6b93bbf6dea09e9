; Intrinsics that look across a mask become comparisons and selects.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define i1 @active_lane_mask_does_not_overflow(i32 %base, i32 %limit) {
; CHECK-LABEL: define {{.*}}@active_lane_mask_does_not_overflow(
; CHECK-NEXT: [[ROOM:%.*]] = call i32 @llvm.usub.sat.i32(i32 %limit, i32 %base)
; CHECK-NEXT: icmp ugt i32 [[ROOM]], 2
  %m = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %base, i32 %limit)
  %r = extractelement <4 x i1> %m, i32 2
  ret i1 %r
}

define i32 @trailing_zeros(<2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@trailing_zeros(
; CHECK: [[LATER:%.*]] = select i1 {{.*}}, i32 1, i32 2
; CHECK-NEXT: %r = select i1 {{.*}}, i32 0, i32 [[LATER]]
  %r = call i32 @llvm.experimental.cttz.elts.i32.v2i1(<2 x i1> %m, i1 false)
  ret i32 %r
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)
declare i32 @llvm.experimental.cttz.elts.i32.v2i1(<2 x i1>, i1)
