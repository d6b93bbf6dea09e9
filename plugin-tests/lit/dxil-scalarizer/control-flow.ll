; Lanes are read where their vector exists: past an invoke, and never in unreachable code.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

declare i32 @personality(...)

define i32 @invoke_into_phi(i1 %c) personality ptr @personality {
; CHECK-LABEL: define {{.*}}@invoke_into_phi(
; CHECK: %v = invoke <2 x i32> @make()
; CHECK-NEXT: to label %[[EDGE:[^ ]*]] unwind
; CHECK: [[EDGE]]:
; CHECK-NEXT: %v.i1 = extractelement <2 x i32> %v, i32 1
; CHECK: %m.i1 = phi i32 [ %v.i1, %[[EDGE]] ], [ 2, %entry ]
entry:
  br i1 %c, label %try, label %join
try:
  %v = invoke <2 x i32> @make() to label %join unwind label %catch
join:
  %m = phi <2 x i32> [ %v, %try ], [ <i32 1, i32 2>, %entry ]
  %r = extractelement <2 x i32> %m, i32 1
  ret i32 %r
catch:
  %e = landingpad i32 cleanup
  ret i32 0
}

define i32 @two_edges_from_one_block(<2 x i32> %v, i1 %c) {
; CHECK-LABEL: define {{.*}}@two_edges_from_one_block(
; CHECK: %m.i0 = phi i32 [ %v.i0, %entry ], [ %v.i0, %entry ]
entry:
  br i1 %c, label %join, label %join
join:
  %m = phi <2 x i32> [ %v, %entry ], [ %v, %entry ]
  %r = extractelement <2 x i32> %m, i32 0
  ret i32 %r
}

define void @unreachable_self_use() {
; CHECK-LABEL: define {{.*}}@unreachable_self_use(
; CHECK-NEXT: ret void
; CHECK-NEXT: }
  ret void
dead:
  %v = add <2 x i32> %v, %v
  br label %dead
}

declare <2 x i32> @make()
