; The lane-wise intrinsics of other GPUs, and those that only a later LLVM knows, are split too.
;
; REQUIRES: llvm-22+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not='call {{.*}}<2 x'

define void @f(<2 x half> %h, <2 x i32> %i, <2 x i1> %m, ptr %p) {
; CHECK-COUNT-2: call i32 @llvm.amdgcn.readfirstlane.i32(
  %first = call <2 x i32> @llvm.amdgcn.readfirstlane.v2i32(<2 x i32> %i)
; CHECK-COUNT-2: call i32 @llvm.pdep.i32(
  %spread = call <2 x i32> @llvm.pdep.v2i32(<2 x i32> %first, <2 x i32> %i)
; CHECK-COUNT-2: call half @llvm.nvvm.ex2.approx.f16(
  %power = call <2 x half> @llvm.nvvm.ex2.approx.v2f16(<2 x half> %h)
; CHECK-COUNT-2: call i1 @llvm.spv.isfinite.f16(
  %finite = call <2 x i1> @llvm.spv.isfinite.v2f16(<2 x half> %power)
; CHECK-COUNT-2: call i32 @llvm.masked.udiv.i32(
  %quotient = call <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32> %spread, <2 x i32> %i, <2 x i1> %finite)
; CHECK-COUNT-2: call { i32, i32 } @llvm.dx.umul.i32(
  %halves = call { <2 x i32>, <2 x i32> } @llvm.dx.umul.v2i32(<2 x i32> %quotient, <2 x i32> %i)
  %high = extractvalue { <2 x i32>, <2 x i32> } %halves, 0
  store <2 x i32> %high, ptr %p
  ret void
}

declare <2 x i32> @llvm.pdep.v2i32(<2 x i32>, <2 x i32>)
declare <2 x i1> @llvm.spv.isfinite.v2f16(<2 x half>)
declare <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32>, <2 x i32>, <2 x i1>)
declare { <2 x i32>, <2 x i32> } @llvm.dx.umul.v2i32(<2 x i32>, <2 x i32>)
