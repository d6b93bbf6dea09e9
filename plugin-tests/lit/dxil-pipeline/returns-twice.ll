; An insert usually changes the array of its vector in place. After a longjmp it runs again and
; needs the old lanes, so in such a function it gets an array of its own.
;
; RUN: %lower dxil-pipeline %s | FileCheck %s

define <2 x i32> @runs_once(<8 x i32> %a, i32 %i) {
; CHECK-LABEL: define {{.*}}@runs_once(
; CHECK: alloca [8 x i32]
; CHECK-NOT: alloca
  %v = add <8 x i32> %a, %a
  %old = extractelement <8 x i32> %v, i32 %i
  %j = call i32 @once()
  %w = insertelement <8 x i32> %v, i32 %old, i32 %j
  %r = shufflevector <8 x i32> %w, <8 x i32> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i32> %r
}

define <2 x i32> @may_run_again(<8 x i32> %a, i32 %i) {
; CHECK-LABEL: define {{.*}}@may_run_again(
; CHECK-COUNT-2: alloca [8 x i32]
  %v = add <8 x i32> %a, %a
  %old = extractelement <8 x i32> %v, i32 %i
  %j = call i32 @twice()
  %w = insertelement <8 x i32> %v, i32 %old, i32 %j
  %r = shufflevector <8 x i32> %w, <8 x i32> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i32> %r
}

declare i32 @once()
declare i32 @twice() returns_twice
