; Calls that compute nothing go, and so do OpenCL's conversions that change no bit.
;
; RUN: %lower expand-operations %s | FileCheck %s

target triple = "spirv64-unknown-unknown"

define i64 @hints(ptr %p) {
; CHECK-LABEL: define {{.*}}@hints(
; CHECK-NEXT: store i8 0, ptr %p
; CHECK-NEXT: ret i64 -1
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)
  %q = call ptr @llvm.launder.invariant.group.p0(ptr %p)
  store i8 0, ptr %q
  %size = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
  ret i64 %size
}

define ptr @masked_pointer(ptr %p) {
; CHECK-LABEL: define {{.*}}@masked_pointer(
; CHECK: [[LOW:%.*]] = and i64 {{.*}}, 15
; CHECK-NEXT: [[STEP:%.*]] = sub i64 0, [[LOW]]
; CHECK-NEXT: %q = getelementptr i8, ptr %p, i64 [[STEP]]
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  ret ptr %q
}

define <2 x i32> @conversions(<2 x i32> %x) {
; CHECK-LABEL: define {{.*}}@conversions(
; CHECK-NEXT: %clamped = call <2 x i32> @llvm.umin.v2i32(<2 x i32> %x,
; CHECK-NEXT: ret <2 x i32> %clamped
  %unsigned = call spir_func <2 x i32> @_Z13convert_uint2Dv2_i(<2 x i32> %x)
  %clamped = call spir_func <2 x i32> @_Z16convert_int2_satDv2_j(<2 x i32> %unsigned)
  %same = call spir_func <2 x i32> @_Z16convert_int2_satDv2_i(<2 x i32> %clamped)
  ret <2 x i32> %same
}

declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare ptr @llvm.launder.invariant.group.p0(ptr)
declare i64 @llvm.objectsize.i64.p0(ptr, i1, i1, i1)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
declare spir_func <2 x i32> @_Z13convert_uint2Dv2_i(<2 x i32>)
declare spir_func <2 x i32> @_Z16convert_int2_satDv2_j(<2 x i32>)
declare spir_func <2 x i32> @_Z16convert_int2_satDv2_i(<2 x i32>)
