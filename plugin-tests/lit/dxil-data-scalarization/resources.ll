; Constant buffers and resources are never laid out anew, nor are the GEPs into them.
;
; RUN: %unchanged dxil-data-scalarization %s
; RUN: %unchanged dxil-pipeline,dxil-verify-scalar %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

@constants = external addrspace(2) global [2 x [2 x <3 x float>]]

define void @f(i32 %i) {
  %from = getelementptr [2 x [2 x <3 x float>]], ptr addrspace(2) @constants, i32 0, i32 %i, i32 1
  %v = load <3 x float>, ptr addrspace(2) %from
  %element = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v3f32_1_0t(target("dx.RawBuffer", <3 x float>, 1, 0) poison, i32 0)
  %to = getelementptr <3 x float>, ptr %element, i32 %i
  store <3 x float> %v, ptr %to
  ret void
}

declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v3f32_1_0t(target("dx.RawBuffer", <3 x float>, 1, 0), i32)
