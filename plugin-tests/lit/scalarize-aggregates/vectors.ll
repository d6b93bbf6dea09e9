; The lanes of a vector in memory are leaves too, unless they share bytes or no-vectors is given.
;
; RUN: %lower scalarize-aggregates %s | FileCheck %s
; RUN: %lower 'scalarize-aggregates<no-vectors>' %s | FileCheck %s --check-prefix=KEPT

define void @f(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-2: load float
; CHECK: load <8 x i1>
; CHECK-COUNT-2: store float
; CHECK: store <8 x i1>
; KEPT: load <2 x float>
; KEPT: store <2 x float>
  %s = load { <2 x float>, <8 x i1> }, ptr %p
  store { <2 x float>, <8 x i1> } %s, ptr %q
  ret void
}
