; Nothing can follow a phi before a catchswitch, so each handler puts the lanes together itself.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s
; RUN: %lower 'dxil-scalarizer<min-bits=64>' %s | FileCheck %s --check-prefix=PAIRS

define void @f(<4 x i32> %v) personality ptr @f {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-COUNT-4: phi i32
; CHECK-NEXT: catchswitch
; CHECK-COUNT-4: insertelement
; CHECK-NEXT: call void @use(
; PAIRS: catchswitch
entry:
  invoke void @throws() to label %done unwind label %dispatch
dispatch:
  %merged = phi <4 x i32> [ %v, %entry ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  call void @use(<4 x i32> %merged) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}

declare void @throws()
declare void @use(<4 x i32>)
