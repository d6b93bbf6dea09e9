; The four llvm.matrix intrinsics become operations on column-major elements.
;
; RUN: %lower dxil-matrix-lowering %s | FileCheck %s --implicit-check-not=llvm.matrix

define <6 x i8> @transpose(<6 x i8> %m) {
; CHECK-LABEL: define {{.*}}@transpose(
; CHECK-NEXT: shufflevector <6 x i8> %m, {{.*}} <i32 0, i32 2, i32 4, i32 1, i32 3, i32 5>
  %r = call <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8> %m, i32 2, i32 3)
  ret <6 x i8> %r
}

define <2 x i32> @multiply() {
; CHECK-LABEL: define {{.*}}@multiply(
; CHECK-NEXT: ret <2 x i32> <i32 531, i32 642>
  %r = call <2 x i32> @llvm.matrix.multiply.v2i32.v6i32.v3i32(<6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>, <3 x i32> <i32 1, i32 10, i32 100>, i32 2, i32 3, i32 1)
  ret <2 x i32> %r
}

define <1 x float> @multiply_keeps_flags(<2 x float> %a) {
; CHECK-LABEL: define {{.*}}@multiply_keeps_flags(
; CHECK-COUNT-2: fmul nsz float
; CHECK-NEXT: fadd nsz float
  %r = call nsz <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float> %a, <2 x float> %a, i32 1, i32 2, i32 1)
  ret <1 x float> %r
}

define void @strided(ptr %p, ptr %q, i64 %stride) {
; CHECK-LABEL: define {{.*}}@strided(
; CHECK: %m.i0 = load float, ptr %p, align 16
; CHECK: [[COLUMN:%.*]] = getelementptr inbounds float, ptr %p, i64 6
; CHECK-NEXT: %m.i2 = load float, ptr [[COLUMN]], align 8
; CHECK-COUNT-2: store volatile float
; CHECK-NEXT: getelementptr inbounds float, ptr %q, i64 %stride
; CHECK-COUNT-2: store volatile float
  %m = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr align 16 %p, i64 6, i1 false, i32 2, i32 2)
  call void @llvm.matrix.column.major.store.v4f32.i64(<4 x float> %m, ptr %q, i64 %stride, i1 true, i32 2, i32 2)
  ret void
}

declare <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8>, i32, i32)
declare <2 x i32> @llvm.matrix.multiply.v2i32.v6i32.v3i32(<6 x i32>, <3 x i32>, i32, i32, i32)
declare <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float>, <2 x float>, i32, i32, i32)
declare <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr, i64, i1, i32, i32)
declare void @llvm.matrix.column.major.store.v4f32.i64(<4 x float>, ptr, i64, i1, i32, i32)
