; The pipeline also lowers matrices, tests of masks and wide multiplies, and narrows a legal vector
; only in workgroup memory.
;
; RUN: %lower spirv-pipeline %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define <4 x float> @matrix(<4 x float> %m) {
; CHECK-LABEL: define {{.*}}@matrix(
; CHECK-NEXT: shufflevector <4 x float> %m
  %r = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %m, i32 2, i32 2)
  ret <4 x float> %r
}

define i1 @bools_in_memory(ptr %p) {
; CHECK-LABEL: define {{.*}}@bools_in_memory(
; CHECK-NEXT: load <2 x i32>
; CHECK-NOT: <64 x i1>
; CHECK: call i1 @llvm.spv.all.v2i1(
  %bits = load <64 x i1>, ptr %p
  %m = shufflevector <64 x i1> %bits, <64 x i1> poison, <2 x i32> <i32 0, i32 32>
  %r = call i1 @llvm.vector.reduce.and.v2i1(<2 x i1> %m)
  ret i1 %r
}

define { i64, i1 } @overflow(i64 %a) {
; CHECK-LABEL: define {{.*}}@overflow(
; CHECK-NOT: call
; CHECK: ret { i64, i1 }
  %r = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %a, i64 %a)
  ret { i64, i1 } %r
}

define void @narrowing(ptr %private, ptr addrspace(3) %shared) {
; CHECK-LABEL: define {{.*}}@narrowing(
; CHECK: store <4 x i32>
; CHECK-NEXT: store i32 1, ptr addrspace(3) %shared
  %a = load <4 x i32>, ptr %private
  %b = insertelement <4 x i32> %a, i32 1, i32 0
  store <4 x i32> %b, ptr %private
  %c = load <4 x i32>, ptr addrspace(3) %shared
  %d = insertelement <4 x i32> %c, i32 1, i32 0
  store <4 x i32> %d, ptr addrspace(3) %shared
  ret void
}

declare <4 x float> @llvm.matrix.transpose.v4f32(<4 x float>, i32, i32)
declare i1 @llvm.vector.reduce.and.v2i1(<2 x i1>)
declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64)
