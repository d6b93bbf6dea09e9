; Intrinsics that only move lanes leave nothing but the lanes.
;
; REQUIRES: llvm-19+
; RUN: %lower dxil-scalarizer %s | FileCheck %s

define <3 x i8> @reverse() {
; CHECK-LABEL: define {{.*}}@reverse(
; CHECK-NEXT: ret <3 x i8> <i8 3, i8 2, i8 1>
  %r = call <3 x i8> @llvm.vector.reverse.v3i8(<3 x i8> <i8 1, i8 2, i8 3>)
  ret <3 x i8> %r
}

define <3 x i8> @splice() {
; CHECK-LABEL: define {{.*}}@splice(
; CHECK-NEXT: ret <3 x i8> <i8 2, i8 3, i8 4>
  %r = call <3 x i8> @llvm.vector.splice.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> <i8 4, i8 5, i8 6>, i32 1)
  ret <3 x i8> %r
}

define <3 x i8> @splice_from_the_end() {
; CHECK-LABEL: define {{.*}}@splice_from_the_end(
; CHECK-NEXT: ret <3 x i8> <i8 3, i8 4, i8 5>
  %r = call <3 x i8> @llvm.vector.splice.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> <i8 4, i8 5, i8 6>, i32 -1)
  ret <3 x i8> %r
}

define <2 x i8> @extract() {
; CHECK-LABEL: define {{.*}}@extract(
; CHECK-NEXT: ret <2 x i8> <i8 3, i8 4>
  %r = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, i64 2)
  ret <2 x i8> %r
}

define <4 x i8> @insert() {
; CHECK-LABEL: define {{.*}}@insert(
; CHECK-NEXT: ret <4 x i8> <i8 1, i8 2, i8 5, i8 6>
  %r = call <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <2 x i8> <i8 5, i8 6>, i64 2)
  ret <4 x i8> %r
}

define <4 x i8> @interleave() {
; CHECK-LABEL: define {{.*}}@interleave(
; CHECK-NEXT: ret <4 x i8> <i8 1, i8 3, i8 2, i8 4>
  %r = call <4 x i8> @llvm.vector.interleave2.v4i8(<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>)
  ret <4 x i8> %r
}

define <3 x i8> @step() {
; CHECK-LABEL: define {{.*}}@step(
; CHECK-NEXT: ret <3 x i8> <i8 0, i8 1, i8 2>
  %r = call <3 x i8> @llvm.experimental.stepvector.v3i8()
  ret <3 x i8> %r
}

define <2 x i8> @deinterleave() {
; CHECK-LABEL: define {{.*}}@deinterleave(
; CHECK-NEXT: ret <2 x i8> <i8 2, i8 4>
  %both = call { <2 x i8>, <2 x i8> } @llvm.vector.deinterleave2.v4i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>)
  %r = extractvalue { <2 x i8>, <2 x i8> } %both, 1
  ret <2 x i8> %r
}

declare <3 x i8> @llvm.vector.reverse.v3i8(<3 x i8>)
declare <3 x i8> @llvm.vector.splice.v3i8(<3 x i8>, <3 x i8>, i32)
declare <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8>, i64)
declare <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8>, <2 x i8>, i64)
declare <4 x i8> @llvm.vector.interleave2.v4i8(<2 x i8>, <2 x i8>)
declare <3 x i8> @llvm.experimental.stepvector.v3i8()
declare { <2 x i8>, <2 x i8> } @llvm.vector.deinterleave2.v4i8(<4 x i8>)
