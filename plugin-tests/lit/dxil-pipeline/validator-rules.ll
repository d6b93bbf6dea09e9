; The pipeline makes none of the things that DXIL's validator refuses, and builds each thing once.
;
; RUN: %lower dxil-pipeline,dxil-verify %s | FileCheck %s --implicit-check-not=' i8' --implicit-check-not=insertvalue
; REQUIRES: llvm-22+

target datalayout = "e-m:e-p:32:32-i1:32-i64:64-n8:16:32:64-v96:32:32"
target triple = "dxil-pc-shadermodel6.6-library"

%padded = type { i32, i16, [2 x i8] }
@tile = internal addrspace(3) global [8 x <2 x float>] undef

; A parameter is indexed as an array, of the size that the front end gives it.
; CHECK-LABEL: @result(
; CHECK: getelementptr inbounds [3 x float], ptr %out, i32 0, i32 0
; CHECK: getelementptr inbounds [3 x float], ptr %out, i32 0, i32 1
define void @result(ptr dereferenceable(12) %out) {
  store <2 x float> <float 1.0, float 2.0>, ptr %out
  ret void
}

; Its elements are no larger than its smallest access.
; CHECK-LABEL: @fields(
; CHECK: getelementptr inbounds [3 x i16], ptr %out, i32 0, i32 2
define void @fields(ptr %out, i32 %x, i16 %y) {
  store i32 %x, ptr %out
  %second = getelementptr i8, ptr %out, i32 4
  store i16 %y, ptr %second
  ret void
}

; The fields beside the padding keep their types.
; CHECK-LABEL: @padding(
; CHECK: alloca [2 x { i32, i16, [1 x i16] }]
; CHECK-NOT: lshr
; CHECK: ret i16
define i16 @padding(i32 %i, i16 %x) {
  %items = alloca [2 x %padded]
  %field = getelementptr [2 x %padded], ptr %items, i32 0, i32 %i, i32 1
  store i16 %x, ptr %field
  %second = getelementptr i8, ptr %items, i32 8
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %items, ptr align 4 %second, i32 8, i1 false)
  %y = load i16, ptr %field
  ret i16 %y
}

; The optimizer narrows a load whose high bits are not used.
; CHECK-LABEL: @byte_of_buffer(
; CHECK: [[WORD:%.*]] = load i32
; CHECK: lshr i32 [[WORD]], 8
define i32 @byte_of_buffer() {
  %buffer = call target("dx.RawBuffer", { i32, i32 }, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", { i32, i32 }, 0, 0) %buffer, i32 1)
  %p = getelementptr i8, ptr %element, i32 5
  %byte = load i8, ptr %p
  %x = zext i8 %byte to i32
  ret i32 %x
}

; CHECK-LABEL: @once(
; CHECK: mul i32 %i, 2
; CHECK-NOT: mul
; CHECK-COUNT-2: getelementptr
; CHECK-NOT: {{getelementptr|mul}}
; CHECK: ret void
define void @once(i32 %i) {
  %p = getelementptr [8 x <2 x float>], ptr addrspace(3) @tile, i32 0, i32 %i
  %v = load <2 x float>, ptr addrspace(3) %p
  %w = fadd <2 x float> %v, %v
  store <2 x float> %w, ptr addrspace(3) %p
  ret void
}

; A load is reused until something is written.
; CHECK-LABEL: @loads(
; CHECK: %first = load
; CHECK-NEXT: add i32 %first, %first
; CHECK-NEXT: store
; CHECK-NEXT: %third = load
define i32 @loads(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  %second = load i32, ptr %p
  %sum = add i32 %first, %second
  store i32 %sum, ptr %q
  %third = load i32, ptr %p
  ret i32 %third
}

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
