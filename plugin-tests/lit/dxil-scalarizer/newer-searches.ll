; The searches and partial reductions of newer LLVMs give the values that the reference defines.
;
; REQUIRES: llvm-20+
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define i8 @last_active() {
; CHECK-LABEL: define {{.*}}@last_active(
; CHECK-NEXT: ret i8 2
  %r = call i8 @llvm.experimental.vector.extract.last.active.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i1> <i1 1, i1 1, i1 0>, i8 9)
  ret i8 %r
}

define <3 x i1> @match() {
; CHECK-LABEL: define {{.*}}@match(
; CHECK-NEXT: ret <3 x i1> <i1 false, i1 true, i1 false>
  %r = call <3 x i1> @llvm.experimental.vector.match.v3i8.v2i8(<3 x i8> <i8 1, i8 2, i8 3>, <2 x i8> <i8 3, i8 2>, <3 x i1> <i1 1, i1 1, i1 0>)
  ret <3 x i1> %r
}

define <2 x i32> @partial_reduction() {
; CHECK-LABEL: define {{.*}}@partial_reduction(
; CHECK-NEXT: ret <2 x i32> <i32 14, i32 26>
  %r = call <2 x i32> @llvm.experimental.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> <i32 10, i32 20>, <4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  ret <2 x i32> %r
}

define void @histogram(<2 x ptr> %p) {
; CHECK-LABEL: define {{.*}}@histogram(
; CHECK: [[OLD:%.*]] = load i32, ptr [[BUCKET:%[^,]*]], align 4
; CHECK-NEXT: [[NEW:%.*]] = add i32 [[OLD]], 5
; CHECK-NEXT: store i32 [[NEW]], ptr [[BUCKET]]
; CHECK-NEXT: ret void
  call void @llvm.experimental.vector.histogram.add.v2p0.i32(<2 x ptr> %p, i32 5, <2 x i1> <i1 0, i1 1>)
  ret void
}

declare i8 @llvm.experimental.vector.extract.last.active.v3i8(<3 x i8>, <3 x i1>, i8)
declare <3 x i1> @llvm.experimental.vector.match.v3i8.v2i8(<3 x i8>, <2 x i8>, <3 x i1>)
declare <2 x i32> @llvm.experimental.vector.partial.reduce.add.v2i32.v4i32(<2 x i32>, <4 x i32>)
declare void @llvm.experimental.vector.histogram.add.v2p0.i32(<2 x ptr>, i32, <2 x i1>)
