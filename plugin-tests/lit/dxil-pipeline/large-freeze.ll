; A frozen aggregate that is too large to unroll still leaves no vector behind.
;
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s | FileCheck %s --implicit-check-not='<2 x float>'

define void @f(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: ret void
  %v = load [300 x <2 x float>], ptr %p
  %w = freeze [300 x <2 x float>] %v
  store [300 x <2 x float>] %w, ptr %q
  ret void
}
