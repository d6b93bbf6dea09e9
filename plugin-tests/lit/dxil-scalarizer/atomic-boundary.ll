; An atomic access to a vector is never torn into lanes.
;
; REQUIRES: llvm-19+
; RUN: %unchanged dxil-scalarizer %s
; RUN: %remarks dxil-scalarizer %s | FileCheck %s

; CHECK: vector atomicrmw kept whole: the access is atomic

define void @f(ptr %p) {
  %old = atomicrmw fadd ptr %p, <2 x half> <half 1.0, half 2.0> monotonic
  ret void
}
