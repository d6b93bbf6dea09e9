; A vp operation runs unpredicated where that is harmless, and heeds mask and length where not.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=.vp.

define <2 x i1> @harmless(<2 x i32> %a, <2 x i1> %m, i32 %n) {
; CHECK-LABEL: define {{.*}}@harmless(
; CHECK-NOT: select
; CHECK-COUNT-2: add i32
; CHECK-COUNT-2: sitofp i32
; CHECK-COUNT-2: fneg float
; CHECK-COUNT-2: call float @llvm.sqrt.f32
; CHECK-COUNT-2: fcmp ult float
  %s = call <2 x i32> @llvm.vp.add.v2i32(<2 x i32> %a, <2 x i32> %a, <2 x i1> %m, i32 %n)
  %f = call <2 x float> @llvm.vp.sitofp.v2f32.v2i32(<2 x i32> %s, <2 x i1> %m, i32 %n)
  %g = call <2 x float> @llvm.vp.fneg.v2f32(<2 x float> %f, <2 x i1> %m, i32 %n)
  %q = call <2 x float> @llvm.vp.sqrt.v2f32(<2 x float> %g, <2 x i1> %m, i32 %n)
  %c = call <2 x i1> @llvm.vp.fcmp.v2f32(<2 x float> %q, <2 x float> %f, metadata !"ult", <2 x i1> %m, i32 %n)
  ret <2 x i1> %c
}

define i32 @lane_that_is_off_divides_by_one(<2 x i32> %a, <2 x i1> %m, i32 %n) {
; CHECK-LABEL: define {{.*}}@lane_that_is_off_divides_by_one(
; CHECK: [[INSIDE:%.*]] = icmp ugt i32 %n, 1
; CHECK-NEXT: [[ON:%.*]] = select i1 [[INSIDE]], i1 {{.*}}, i1 false
; CHECK-NEXT: [[DIVISOR:%.*]] = select i1 [[ON]], i32 %a.i1, i32 1
; CHECK-NEXT: udiv i32 %a.i1, [[DIVISOR]]
  %q = call <2 x i32> @llvm.vp.udiv.v2i32(<2 x i32> %a, <2 x i32> %a, <2 x i1> %m, i32 %n)
  %r = extractelement <2 x i32> %q, i32 1
  ret i32 %r
}

define <3 x i8> @select() {
; CHECK-LABEL: define {{.*}}@select(
; CHECK-NEXT: ret <3 x i8> <i8 1, i8 0, i8 3>
  %r = call <3 x i8> @llvm.vp.select.v3i8(<3 x i1> <i1 1, i1 0, i1 1>, <3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> zeroinitializer, i32 3)
  ret <3 x i8> %r
}

define <3 x i8> @merge() {
; CHECK-LABEL: define {{.*}}@merge(
; CHECK-NEXT: ret <3 x i8> <i8 0, i8 2, i8 0>
  %r = call <3 x i8> @llvm.vp.merge.v3i8(<3 x i1> <i1 0, i1 1, i1 1>, <3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> zeroinitializer, i32 2)
  ret <3 x i8> %r
}

define i8 @reduce() {
; CHECK-LABEL: define {{.*}}@reduce(
; CHECK-NEXT: ret i8 12
  %r = call i8 @llvm.vp.reduce.add.v3i8(i8 10, <3 x i8> <i8 1, i8 2, i8 4>, <3 x i1> <i1 0, i1 1, i1 1>, i32 2)
  ret i8 %r
}

define <3 x i8> @reverse() {
; CHECK-LABEL: define {{.*}}@reverse(
; CHECK-NEXT: ret <3 x i8> <i8 2, i8 1, i8 poison>
  %r = call <3 x i8> @llvm.experimental.vp.reverse.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i1> <i1 1, i1 1, i1 1>, i32 2)
  ret <3 x i8> %r
}

define <3 x i8> @splice() {
; CHECK-LABEL: define {{.*}}@splice(
; CHECK-NEXT: ret <3 x i8> <i8 2, i8 4, i8 5>
  %r = call <3 x i8> @llvm.experimental.vp.splice.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> <i8 4, i8 5, i8 6>, i32 1, <3 x i1> <i1 1, i1 1, i1 1>, i32 2, i32 3)
  ret <3 x i8> %r
}

define void @memory(ptr %p, ptr %q, i64 %stride) {
; CHECK-LABEL: define {{.*}}@memory(
; CHECK-COUNT-2: load i32
; CHECK-NOT: load
; CHECK: [[NEXT:%.*]] = getelementptr i8, ptr %q, i64 %stride
; CHECK: store i32 %v.i0, ptr %q
; CHECK-NEXT: store i32 %v.i1, ptr [[NEXT]]
; CHECK-NEXT: ret void
  %v = call <3 x i32> @llvm.vp.load.v3i32.p0(ptr %p, <3 x i1> <i1 1, i1 1, i1 1>, i32 2)
  call void @llvm.experimental.vp.strided.store.v3i32.p0.i64(<3 x i32> %v, ptr %q, i64 %stride, <3 x i1> <i1 1, i1 1, i1 1>, i32 2)
  ret void
}

declare <2 x i32> @llvm.vp.add.v2i32(<2 x i32>, <2 x i32>, <2 x i1>, i32)
declare <2 x float> @llvm.vp.sitofp.v2f32.v2i32(<2 x i32>, <2 x i1>, i32)
declare <2 x float> @llvm.vp.fneg.v2f32(<2 x float>, <2 x i1>, i32)
declare <2 x float> @llvm.vp.sqrt.v2f32(<2 x float>, <2 x i1>, i32)
declare <2 x i1> @llvm.vp.fcmp.v2f32(<2 x float>, <2 x float>, metadata, <2 x i1>, i32)
declare <2 x i32> @llvm.vp.udiv.v2i32(<2 x i32>, <2 x i32>, <2 x i1>, i32)
declare <3 x i8> @llvm.vp.select.v3i8(<3 x i1>, <3 x i8>, <3 x i8>, i32)
declare <3 x i8> @llvm.vp.merge.v3i8(<3 x i1>, <3 x i8>, <3 x i8>, i32)
declare i8 @llvm.vp.reduce.add.v3i8(i8, <3 x i8>, <3 x i1>, i32)
declare <3 x i8> @llvm.experimental.vp.reverse.v3i8(<3 x i8>, <3 x i1>, i32)
declare <3 x i8> @llvm.experimental.vp.splice.v3i8(<3 x i8>, <3 x i8>, i32, <3 x i1>, i32, i32)
declare <3 x i32> @llvm.vp.load.v3i32.p0(ptr, <3 x i1>, i32)
declare void @llvm.experimental.vp.strided.store.v3i32.p0.i64(<3 x i32>, ptr, i64, <3 x i1>, i32)
