; A pipeline looks at a module anew each time that it runs, and misses no work that is not a vector.
;
; RUN: %opt -passes='dxil-pipeline,function(slp-vectorizer),dxil-pipeline' -mtriple=x86_64 -S %s | FileCheck %s
; RUN: %lower dxil-pipeline %s -mtriple=dxil-pc-shadermodel6.6-library | FileCheck %s --check-prefix=DXIL

; CHECK-NOT: x float>
; CHECK: ret void
; DXIL: getelementptr inbounds [2 x float], ptr %p, i32 0, i32 1
define void @pair(ptr %p) {
  %q = getelementptr float, ptr %p, i32 1
  %a = load float, ptr %p
  %b = load float, ptr %q
  %c = fmul float %a, %a
  %d = fmul float %b, %b
  store float %c, ptr %p
  store float %d, ptr %q
  ret void
}
