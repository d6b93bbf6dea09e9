; A pointer to the alloca of an earlier iteration is not taken for this iteration's.
;
; RUN: %lower dxil-flatten-arrays %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

define i32 @f(i1 %c) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: load i32, ptr %previous
entry:
  br label %loop
loop:
  %previous = phi ptr [ poison, %entry ], [ %s, %loop ]
  %s = alloca [2 x i32]
  store i32 1, ptr %s
  br i1 %c, label %loop, label %done
done:
  %v = load i32, ptr %previous
  ret i32 %v
}
