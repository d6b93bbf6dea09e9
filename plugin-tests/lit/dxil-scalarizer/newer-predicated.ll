; A vp count stops at the vector length, and a first-faulting load reads one lane and says so.
;
; REQUIRES: llvm-22+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=.vp.

define i32 @trailing_zeros() {
; CHECK-LABEL: define {{.*}}@trailing_zeros(
; CHECK-NEXT: ret i32 2
  %r = call i32 @llvm.vp.cttz.elts.i32.v3i8(<3 x i8> <i8 1, i8 0, i8 1>, i1 false, <3 x i1> <i1 0, i1 1, i1 1>, i32 2)
  ret i32 %r
}

define { <2 x i32>, i32 } @first_faulting(ptr %p, i32 %n) {
; CHECK-LABEL: define {{.*}}@first_faulting(
; CHECK: [[COUNT:%.*]] = call i32 @llvm.umin.i32(i32 %n, i32 1)
; CHECK: load i32, ptr %p
; CHECK: insertvalue {{.*}}, i32 [[COUNT]], 1
  %r = call { <2 x i32>, i32 } @llvm.vp.load.ff.v2i32.p0(ptr %p, <2 x i1> <i1 1, i1 1>, i32 %n)
  ret { <2 x i32>, i32 } %r
}

declare i32 @llvm.vp.cttz.elts.i32.v3i8(<3 x i8>, i1, <3 x i1>, i32)
declare { <2 x i32>, i32 } @llvm.vp.load.ff.v2i32.p0(ptr, <2 x i1>, i32)
