; Only the first two parameters may be `sret`. One that the lanes push further is a plain pointer.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

define internal void @pushed(<3 x i32> %v, ptr sret(i32) %result) {
; CHECK-LABEL: define {{.*}}@pushed(
; CHECK-SAME: i32 %v.i2, ptr %result)
  ret void
}

define internal void @first(ptr sret(i32) %result, <3 x i32> %v) {
; CHECK-LABEL: define {{.*}}@first(
; CHECK-SAME: ptr sret(i32) %result, i32 %v.i0
  ret void
}

define void @caller(ptr %p) {
; CHECK-LABEL: define {{.*}}@caller(
; CHECK-NEXT: call void @pushed(i32 0, i32 0, i32 0, ptr %p)
; CHECK-NEXT: call void @first(ptr sret(i32) %p, i32 0, i32 0, i32 0)
  call void @pushed(<3 x i32> zeroinitializer, ptr sret(i32) %p)
  call void @first(ptr sret(i32) %p, <3 x i32> zeroinitializer)
  ret void
}
