; Compression packs the lanes that are on, and takes the rest from the passthrough.
;
; REQUIRES: llvm-19+
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=vector.compress

define <3 x i8> @known_mask() {
; CHECK-LABEL: define {{.*}}@known_mask(
; CHECK-NEXT: ret <3 x i8> <i8 1, i8 3, i8 9>
  %r = call <3 x i8> @llvm.experimental.vector.compress.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i1> <i1 1, i1 0, i1 1>, <3 x i8> <i8 7, i8 8, i8 9>)
  ret <3 x i8> %r
}

define i8 @run_time_mask(<2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@run_time_mask(
; CHECK-NOT: {{extract|insert}}element <2 x i8>
; CHECK: select i1 {{.*}}, i8 1, i8 7
; CHECK-NOT: {{extract|insert}}element <2 x i8>
  %v = call <2 x i8> @llvm.experimental.vector.compress.v2i8(<2 x i8> <i8 1, i8 2>, <2 x i1> %m, <2 x i8> <i8 7, i8 8>)
  %r = extractelement <2 x i8> %v, i32 0
  ret i8 %r
}

declare <3 x i8> @llvm.experimental.vector.compress.v3i8(<3 x i8>, <3 x i1>, <3 x i8>)
declare <2 x i8> @llvm.experimental.vector.compress.v2i8(<2 x i8>, <2 x i1>, <2 x i8>)
