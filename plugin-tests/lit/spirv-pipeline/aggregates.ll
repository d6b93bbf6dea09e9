; The back end aborts on a choice of structs, on a nested one in a signature, and on pointer vectors.
;
; RUN: %lower spirv-pipeline %s | FileCheck %s --implicit-check-not='x ptr>'

target triple = "spirv64-unknown-unknown"

define internal { [2 x i32], float } @nested({ { i32 }, <2 x float> } %pair, { i32, i32 } %flat) {
; CHECK-LABEL: define internal { i32, i32, float } @nested(
; CHECK-SAME: i32 %pair.i0, <2 x float> %pair.i1, { i32, i32 } %flat)
  ret { [2 x i32], float } zeroinitializer
}

define i32 @chosen(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@chosen(
; CHECK: select i1 %c, i32
; CHECK-NEXT: freeze i32
; CHECK-NEXT: ret
  %loaded = load [2 x i32], ptr %p
  %either = select i1 %c, [2 x i32] %loaded, [2 x i32] zeroinitializer
  %frozen = freeze [2 x i32] %either
  %r = extractvalue [2 x i32] %frozen, 1
  ret i32 %r
}

define void @pointers(ptr %from, ptr %to) {
; CHECK-LABEL: define {{.*}}@pointers(
; CHECK-COUNT-2: load ptr
; CHECK-COUNT-2: store ptr
  %both = load <2 x ptr>, ptr %from
  store <2 x ptr> %both, ptr %to
  ret void
}
