; With `all`, an aggregate stays only where it is just copied, or is a flat struct in a signature.
;
; RUN: %lower 'spirv-split-aggregates<all>' %s | FileCheck %s
; RUN: %unchanged spirv-split-aggregates %s

target triple = "spirv64-unknown-unknown"

define internal i32 @nested({ [2 x i32], i32 } %value) {
; CHECK-LABEL: define {{.*}}@nested(
; CHECK-SAME: i32 %value.i0, i32 %value.i1, i32 %value.i2)
; CHECK-NEXT: ret i32 %value.i1
  %r = extractvalue { [2 x i32], i32 } %value, 0, 1
  ret i32 %r
}

define void @chosen(i1 %c, ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@chosen(
; CHECK: select i1 %c, i32
; CHECK-NEXT: select i1 %c, float
  %a = load { i32, float }, ptr %p
  %r = select i1 %c, { i32, float } %a, { i32, float } zeroinitializer
  store { i32, float } %r, ptr %q
  ret void
}

define void @copied(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@copied(
; CHECK-NEXT: %a = load { i32, float }
; CHECK-NEXT: store { i32, float } %a
  %a = load { i32, float }, ptr %p
  store { i32, float } %a, ptr %q
  ret void
}
