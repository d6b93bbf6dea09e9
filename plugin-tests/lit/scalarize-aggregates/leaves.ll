; Aggregates are loaded, stored, selected and merged leaf by leaf, depth first, each with its own
; alignment.
;
; RUN: %lower scalarize-aggregates %s | FileCheck %s --implicit-check-not=!tbaa --implicit-check-not=insertvalue

define void @copy(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@copy(
; CHECK: %s.i0 = load i8, ptr {{.*}}, align 16, !noalias
; CHECK: %s.i1 = load i16, ptr {{.*}}, align 2, !noalias
; CHECK: %s.i2 = load i16, ptr {{.*}}, align 4, !noalias
; CHECK: %s.i3 = load ptr, ptr {{.*}}, align 8, !noalias
; CHECK: store i8 %s.i0, ptr {{.*}}, align 1
; CHECK: getelementptr inbounds { i8, [2 x i16], ptr, {} }, ptr %q, i32 0, i32 1, i32 1
; CHECK-NEXT: store i16 %s.i2, ptr {{.*}}, align 1
  %s = load { i8, [2 x i16], ptr, {} }, ptr %p, align 16, !noalias !{!1}, !tbaa !{!0, !0, i64 0}
  store { i8, [2 x i16], ptr, {} } %s, ptr %q, align 1
  ret void
}

define i32 @merges(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@merges(
; CHECK: %m.i1 = phi i32 [ %s.i1, %entry ], [ 2, %other ]
; CHECK-NEXT: %t.i1 = select i1 %c, i32 %m.i1, i32 0
; CHECK-NEXT: %f.i1 = freeze i32 %t.i1
; CHECK-NEXT: ret i32 %f.i1
entry:
  %s = load [2 x i32], ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %m = phi [2 x i32] [ %s, %entry ], [ [i32 1, i32 2], %other ]
  %t = select i1 %c, [2 x i32] %m, [2 x i32] zeroinitializer
  %f = freeze [2 x i32] %t
  %r = extractvalue [2 x i32] %f, 1
  ret i32 %r
}

define void @poison_leaf_is_not_stored(ptr %p, i32 %x) {
; CHECK-LABEL: define {{.*}}@poison_leaf_is_not_stored(
; CHECK-NOT: store
; CHECK: store i32 %x
; CHECK-NEXT: ret void
  %s = insertvalue { float, i32 } poison, i32 %x, 1
  store { float, i32 } %s, ptr %p
  ret void
}

!0 = !{!"pair", !{!"root"}, i64 0}
!1 = !{!"scope", !{!"domain"}}
