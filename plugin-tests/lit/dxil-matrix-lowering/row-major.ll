; The intrinsics follow the layout that LLVM's own lowering is told to use, and give the same lanes.
;
; RUN: %lower dxil-matrix-lowering %s -matrix-default-layout=row-major | FileCheck %s
; RUN: opt -S -passes=lower-matrix-intrinsics,instcombine -matrix-default-layout=row-major %s | FileCheck %s

define <6 x i8> @transpose() {
; CHECK-LABEL: define {{.*}}@transpose(
; CHECK-NEXT: ret <6 x i8> <i8 1, i8 4, i8 2, i8 5, i8 3, i8 6>
  %r = call <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8> <i8 1, i8 2, i8 3, i8 4, i8 5, i8 6>, i32 2, i32 3)
  ret <6 x i8> %r
}

define <2 x i32> @multiply() {
; CHECK-LABEL: define {{.*}}@multiply(
; CHECK-NEXT: ret <2 x i32> <i32 321, i32 654>
  %r = call <2 x i32> @llvm.matrix.multiply.v2i32.v6i32.v3i32(<6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>, <3 x i32> <i32 1, i32 10, i32 100>, i32 2, i32 3, i32 1)
  ret <2 x i32> %r
}

declare <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8>, i32, i32)
declare <2 x i32> @llvm.matrix.multiply.v2i32.v6i32.v3i32(<6 x i32>, <3 x i32>, i32, i32, i32)
