; A lane's access has the alignment of its offset and the metadata that still holds.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=!private

define void @copy(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@copy(
; CHECK: %v.i0 = load i32, ptr %p, align 16, !tbaa [[TBAA:![0-9]+]], !range {{.*}}, !invariant.load {{.*}}, !alias.scope
; CHECK-NEXT: %p.i1 = getelementptr inbounds i32, ptr %p, i32 1
; CHECK-NEXT: %v.i1 = load i32, ptr %p.i1, align 4, !tbaa [[TBAA]], !range {{.*}}, !invariant.load {{.*}}, !alias.scope
; CHECK: %v.i2 = load i32, ptr %p.i2, align 8, !tbaa [[TBAA]]
; CHECK: %v.i3 = load i32, ptr %p.i3, align 4, !tbaa [[TBAA]]
; CHECK: store i32 %v.i0, ptr %q, align 2, !noalias {{.*}}, !nontemporal {{.*}}, !llvm.access.group
; CHECK: store i32 %v.i3, ptr %q.i3, align 2, !noalias {{.*}}, !nontemporal {{.*}}, !llvm.access.group
  %v = load <4 x i32>, ptr %p, align 16, !tbaa !0, !range !{i32 0, i32 9}, !invariant.load !{}, !alias.scope !{!2}, !private !{}
  store <4 x i32> %v, ptr %q, align 2, !noalias !{!2}, !nontemporal !{i32 1}, !llvm.access.group !3
  ret void
}

define void @poison_lane_is_not_stored(ptr %p) {
; CHECK-LABEL: define {{.*}}@poison_lane_is_not_stored(
; CHECK-NEXT: store i32 7, ptr %p
; CHECK-NEXT: ret void
  store <2 x i32> <i32 7, i32 poison>, ptr %p
  ret void
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !{!"root"}, i64 0}
!2 = !{!"scope", !{!"domain"}}
!3 = distinct !{}
