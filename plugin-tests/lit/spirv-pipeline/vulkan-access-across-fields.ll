; An access that spans fields of different types reads each as its own type.
;
; RUN: %lower spirv-pipeline %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@pair = internal addrspace(10) global { float, i32 } zeroinitializer

define i64 @f() {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: load float
; CHECK: load i32
  %v = load i64, ptr addrspace(10) @pair
  ret i64 %v
}
