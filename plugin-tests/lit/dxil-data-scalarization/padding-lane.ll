; A float3 that is accessed as four lanes is packed all the same, and its neighbour is not touched.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @g = internal global [2 x [3 x float]]
@g = internal global [2 x <3 x float>] zeroinitializer

define void @widened_store(<3 x float> %v) {
; CHECK-LABEL: define {{.*}}@widened_store(
; CHECK-COUNT-3: store float
; CHECK-NOT: store
; CHECK: ret void
  %wide = shufflevector <3 x float> %v, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
  store <4 x float> %wide, ptr @g
  ret void
}

define <3 x float> @widened_load() {
; CHECK-LABEL: define {{.*}}@widened_load(
; CHECK-COUNT-3: load float
; CHECK-NOT: load
; CHECK: ret <3 x float>
  %wide = load <4 x float>, ptr @g
  %v = shufflevector <4 x float> %wide, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  ret <3 x float> %v
}
