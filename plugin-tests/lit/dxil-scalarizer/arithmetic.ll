; Each lane is named after its vector and keeps the operation's flags and predicate.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define <2 x i32> @integers(<2 x i32> %a, <2 x i32> %b) {
; CHECK-LABEL: define {{.*}}@integers(
; CHECK-DAG: %a.i0 = extractelement <2 x i32> %a, i32 0
; CHECK-DAG: %b.i1 = extractelement <2 x i32> %b, i32 1
; CHECK: %s.i0 = add nuw nsw i32 %a.i0, %b.i0
; CHECK-NEXT: %s.i1 = add nuw nsw i32 %a.i1, %b.i1
; CHECK-NEXT: %q.i0 = sdiv exact i32 %s.i0, 3
; CHECK-NEXT: %q.i1 = sdiv exact i32 %s.i1, 5
; CHECK-NEXT: %o.i0 = or disjoint i32 %q.i0, %a.i0
; CHECK-NEXT: %o.i1 = or disjoint i32 %q.i1, %a.i1
; CHECK-NEXT: [[LOW:%.*]] = insertelement <2 x i32> poison, i32 %o.i0, i32 0
; CHECK-NEXT: %o = insertelement <2 x i32> [[LOW]], i32 %o.i1, i32 1
; CHECK-NEXT: ret <2 x i32> %o
  %s = add nuw nsw <2 x i32> %a, %b
  %q = sdiv exact <2 x i32> %s, <i32 3, i32 5>
  %o = or disjoint <2 x i32> %q, %a
  ret <2 x i32> %o
}

define float @floats(<2 x float> %a, <2 x float> %b, i1 %c) {
; CHECK-LABEL: define {{.*}}@floats(
; CHECK: %n.i1 = fneg nsz float %a.i1
; CHECK-NEXT: %m.i1 = fmul fast float %n.i1, %b.i1, !fpmath
; CHECK-NEXT: %lt.i1 = fcmp nnan olt float %m.i1, %a.i1
; CHECK-NEXT: %s.i1 = select ninf i1 %lt.i1, float %m.i1, float %a.i1
; CHECK-NEXT: %t.i1 = select i1 %c, float %s.i1, float %b.i1
; CHECK-NEXT: ret float %t.i1
  %n = fneg nsz <2 x float> %a
  %m = fmul fast <2 x float> %n, %b, !fpmath !{float 2.5}
  %lt = fcmp nnan olt <2 x float> %m, %a
  %s = select ninf <2 x i1> %lt, <2 x float> %m, <2 x float> %a
  %t = select i1 %c, <2 x float> %s, <2 x float> %b
  %r = extractelement <2 x float> %t, i32 1
  ret float %r
}

define i32 @casts_of_one_lane(<1 x i8> %a) {
; CHECK-LABEL: define {{.*}}@casts_of_one_lane(
; CHECK: %z.i0 = zext nneg i8 %a.i0 to i32
; CHECK-NEXT: %f.i0 = sitofp i32 %z.i0 to float
; CHECK-NEXT: %b.i0 = bitcast float %f.i0 to i32
; CHECK-NEXT: ret i32 %b.i0
  %z = zext nneg <1 x i8> %a to <1 x i32>
  %f = sitofp <1 x i32> %z to <1 x float>
  %b = bitcast <1 x float> %f to <1 x i32>
  %r = extractelement <1 x i32> %b, i32 0
  ret i32 %r
}

define <2 x i32> @freeze_of_poison_lane(i32 %x) {
; CHECK-LABEL: define {{.*}}@freeze_of_poison_lane(
; CHECK: %f.i0 = freeze i32 %x
; CHECK-NEXT: insertelement <2 x i32> <i32 poison, i32 0>, i32 %f.i0, i32 0
  %v = insertelement <2 x i32> poison, i32 %x, i32 0
  %f = freeze <2 x i32> %v
  ret <2 x i32> %f
}
