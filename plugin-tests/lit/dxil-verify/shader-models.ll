; From Shader Model 6.9 the pipeline keeps vectors of two or more lanes, and the verifier takes them.
;
; RUN: %lower dxil-pipeline,dxil-verify %s -mtriple=dxil-pc-shadermodel6.9-library | FileCheck %s --check-prefix=KEPT
; RUN: %lower dxil-pipeline,dxil-verify %s -mtriple=dxil-pc-shadermodel6.8-library | FileCheck %s --check-prefix=SPLIT
; RUN: %lower 'dxil-pipeline<no-native-vectors>' %s -mtriple=dxil-pc-shadermodel6.9-library | FileCheck %s --check-prefix=SPLIT
; RUN: %lower dxil-scalarizer %s -mtriple=dxil-pc-shadermodel6.9-library | FileCheck %s --check-prefix=SPLIT
; RUN: %refuse dxil-verify %s -mtriple=dxil-pc-shadermodel6.9-library | FileCheck %s --check-prefix=ONE
; RUN: %refuse dxil-verify %s -mtriple=spirv64 | FileCheck %s --check-prefix=OTHER
; REQUIRES: llvm-22+

; OTHER: error: {{.*}} the triple is not DXIL's

; KEPT: fadd <8 x float>
; SPLIT-COUNT-8: fadd float
define void @eight(ptr %p) {
  %v = load <8 x float>, ptr %p
  %w = fadd <8 x float> %v, %v
  store <8 x float> %w, ptr %p
  ret void
}

; KEPT: fmul float
; ONE: error: {{.*}} <1 x float> does not have 2 to 1024 lanes
define void @one(ptr %p) {
  %v = load <1 x float>, ptr %p
  %w = fmul <1 x float> %v, %v
  store <1 x float> %w, ptr %p
  ret void
}
