; A parameter with more scalars than max-lanes is an error that names the function.
;
; RUN: %refuse 'dxil-data-scalarization<max-lanes=5>' %s | FileCheck %s

; CHECK: error: {{.*}} in function f {{.*}} [3 x <2 x i32>] has more than 5 scalars; raise max-lanes

define internal void @f([3 x <2 x i32>] %v) {
  ret void
}
