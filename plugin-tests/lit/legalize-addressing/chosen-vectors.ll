; DXIL loads a vector from a resource whole, but has no phi of one.
;
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s | FileCheck %s --implicit-check-not='phi <'
; REQUIRES: llvm-20+

target triple = "dxil-pc-shadermodel6.5-library"

@a = external global target("dx.RawBuffer", <2 x float>, 1, 0)
@b = external global target("dx.RawBuffer", <2 x float>, 1, 0)

; CHECK: load <2 x float>
; CHECK-COUNT-2: phi float
; CHECK: load <2 x float>
; CHECK-COUNT-2: phi float
; CHECK-NEXT: fadd float
define float @either(i1 %c, i32 %i) {
  %a = load target("dx.RawBuffer", <2 x float>, 1, 0), ptr @a
  %b = load target("dx.RawBuffer", <2 x float>, 1, 0), ptr @b
  %p = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2f32_1_0t(target("dx.RawBuffer", <2 x float>, 1, 0) %a, i32 %i)
  %q = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2f32_1_0t(target("dx.RawBuffer", <2 x float>, 1, 0) %b, i32 %i)
  %chosen = select i1 %c, ptr %p, ptr %q
  %v = load <2 x float>, ptr %chosen
  %x = extractelement <2 x float> %v, i32 0
  %y = extractelement <2 x float> %v, i32 1
  %sum = fadd float %x, %y
  ret float %sum
}

declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2f32_1_0t(target("dx.RawBuffer", <2 x float>, 1, 0), i32)
