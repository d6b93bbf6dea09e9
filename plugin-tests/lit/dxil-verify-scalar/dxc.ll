; Of DXC's calls, only those on resources and on the stage are boundaries.
;
; RUN: %refuse dxil-verify-scalar %s | FileCheck %s --implicit-check-not=error:
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s

target triple = "dxil-ms-dx"

%class.matrix.float.2.2 = type { [2 x <2 x float>] }
@member = external constant %class.matrix.float.2.2

define <2 x float> @f(ptr %texture, ptr %local, <2 x float> %uv) {
  %constants = call %class.matrix.float.2.2 @dx.hl.matldst.rowLoad(i32 2, ptr @member)
; CHECK: error: {{.*}} call of %class.matrix.float.2.2 is not at a boundary
  %own = call %class.matrix.float.2.2 @dx.hl.matldst.rowLoad(i32 2, ptr %local)
  %texel = call <2 x float> @dx.hl.op.sample(i32 232, ptr %texture, <2 x float> %uv)
; CHECK: error: {{.*}} call of <2 x float> is not at a boundary
  %unit = call <2 x float> @dx.hl.op.rn(i32 168, <2 x float> %texel)
; CHECK: error: {{.*}} call of <2 x float> is not at a boundary
  %slope = call <2 x float> @dx.hl.op.rn(i32 125, <2 x float> %unit)
  ret <2 x float> %slope
}

declare %class.matrix.float.2.2 @dx.hl.matldst.rowLoad(i32, ptr)
declare <2 x float> @dx.hl.op.sample(i32, ptr, <2 x float>)
declare <2 x float> @dx.hl.op.rn(i32, <2 x float>)
