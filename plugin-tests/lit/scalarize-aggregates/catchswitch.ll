; An aggregate that is merged before a catchswitch reaches each of its handlers.
;
; RUN: %lower scalarize-aggregates %s | FileCheck %s

define void @f({ i32, i32 } %s) personality ptr @f {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: catchswitch
; CHECK: call void @use({ i32, i32 }
entry:
  invoke void @throws() to label %done unwind label %dispatch
dispatch:
  %merged = phi { i32, i32 } [ %s, %entry ]
  %switch = catchswitch within none [label %first, label %second] unwind to caller
first:
  %first_pad = catchpad within %switch []
  catchret from %first_pad to label %done
second:
  %pad = catchpad within %switch []
  call void @use({ i32, i32 } %merged) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}

declare void @throws()
declare void @use({ i32, i32 })
