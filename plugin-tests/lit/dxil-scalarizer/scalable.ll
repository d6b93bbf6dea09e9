; Scalable vectors pass through, and so does a fixed vector on its way into one.
;
; RUN: %unchanged dxil-pipeline %s
; RUN: %remarks dxil-scalarizer %s | FileCheck %s

; CHECK: vector call kept whole: its length is not known until run time

define <vscale x 2 x i32> @f(<vscale x 2 x i32> %a, <2 x i32> %b, i32 %i) {
  %slot = alloca <vscale x 2 x i32>
  store <vscale x 2 x i32> %a, ptr %slot
  %s = insertelement <vscale x 2 x i32> %a, i32 1, i32 %i
  %r = call <vscale x 2 x i32> @llvm.vector.insert.nxv2i32.v2i32(<vscale x 2 x i32> %s, <2 x i32> %b, i64 0)
  ret <vscale x 2 x i32> %r
}

declare <vscale x 2 x i32> @llvm.vector.insert.nxv2i32.v2i32(<vscale x 2 x i32>, <2 x i32>, i64)
