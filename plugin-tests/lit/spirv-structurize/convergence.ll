; A wave operation before a `break` stays in its loop, where only the threads that leave in this round
; take part.
;
; RUN: %lower spirv-structurize %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define void @f(i1 %stop) convergent {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: {{^}}leave:
; CHECK-NEXT: call void @wave() [ "convergencectrl"(token %round) ]
; CHECK-NEXT: br label %[[LATCH:.*]]
; CHECK: {{^}}[[LATCH]]:
; CHECK: br i1 {{.*}}, label %header, label %done
; CHECK: call void @wave() [ "convergencectrl"(token %outer) ]
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %header
header:
  %round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  br i1 %stop, label %leave, label %header
leave:
  call void @wave() [ "convergencectrl"(token %round) ]
  br label %done
done:
  call void @wave() [ "convergencectrl"(token %outer) ]
  ret void
}

declare void @wave() convergent
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
