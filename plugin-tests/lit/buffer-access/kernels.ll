; Where no function is marked as a kernel, each that another module can call counts as one.
;
; RUN: %opt -passes='print<buffer-access>' -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=helper

; CHECK: kernel exported
; CHECK-NEXT: load i32: argument 0, offset 0

define void @exported(ptr %0) {
  load i32, ptr %0
  ret void
}

define internal void @helper() {
  ret void
}
