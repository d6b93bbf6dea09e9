; On Vulkan an access has the type that its storage holds, and one typed path.
;
; RUN: %lower spirv-pipeline %s | FileCheck %s --implicit-check-not='getelementptr i8'

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@floats = internal addrspace(10) global [4 x float] zeroinitializer

define void @first_element() {
; CHECK-LABEL: define {{.*}}@first_element(
; CHECK-NEXT: getelementptr inbounds [4 x float], ptr addrspace(10) @floats, i32 0, i32 0
  store float 1.0, ptr addrspace(10) @floats
  ret void
}

define i32 @retyped() {
; CHECK-LABEL: define {{.*}}@retyped(
; CHECK: [[HELD:%.*]] = load float
; CHECK-NEXT: %v = bitcast float [[HELD]] to i32
  %v = load i32, ptr addrspace(10) getelementptr (i8, ptr addrspace(10) @floats, i32 4)
  ret i32 %v
}

define void @regrouped(<2 x float> %v) {
; CHECK-LABEL: define {{.*}}@regrouped(
; CHECK: ptr addrspace(10) @floats, i32 0, i32 2
; CHECK-NEXT: store float
; CHECK: ptr addrspace(10) @floats, i32 0, i32 3
; CHECK-NEXT: store float
  store <2 x float> %v, ptr addrspace(10) getelementptr (i8, ptr addrspace(10) @floats, i32 8)
  ret void
}
