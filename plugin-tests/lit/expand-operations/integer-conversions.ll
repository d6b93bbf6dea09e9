; The back end picks the sign of these by the type of the result, so they become casts.
;
; RUN: %lower expand-operations %s | FileCheck %s --implicit-check-not=convert_

target triple = "spirv64-unknown-unknown"

declare <4 x i32> @_Z13convert_uint4Dv4_t(<4 x i16>)
declare i64 @_Z12convert_longi(i32)
declare i8 @_Z16convert_char_sati(i32)
declare i8 @_Z17convert_uchar_satj(i32)
declare i64 @_Z17convert_ulong_sati(i32)
declare i32 @_Z15convert_int_satj(i32)

define void @f(<4 x i16> %v, i32 %x, ptr %p) {
; CHECK: zext <4 x i16> %v to <4 x i32>
  %a = call <4 x i32> @_Z13convert_uint4Dv4_t(<4 x i16> %v)
  store volatile <4 x i32> %a, ptr %p
; CHECK: sext i32 %x to i64
  %b = call i64 @_Z12convert_longi(i32 %x)
  store volatile i64 %b, ptr %p
; CHECK: [[MOST:%.*]] = call i32 @llvm.smin.i32(i32 %x, i32 127)
; CHECK-NEXT: [[LEAST:%.*]] = call i32 @llvm.smax.i32(i32 [[MOST]], i32 -128)
; CHECK-NEXT: trunc i32 [[LEAST]] to i8
  %c = call i8 @_Z16convert_char_sati(i32 %x)
  store volatile i8 %c, ptr %p
; CHECK: [[BYTE:%.*]] = call i32 @llvm.umin.i32(i32 %x, i32 255)
; CHECK-NEXT: trunc i32 [[BYTE]] to i8
  %d = call i8 @_Z17convert_uchar_satj(i32 %x)
  store volatile i8 %d, ptr %p
; CHECK: [[POSITIVE:%.*]] = call i32 @llvm.smax.i32(i32 %x, i32 0)
; CHECK-NEXT: sext i32 [[POSITIVE]] to i64
  %e = call i64 @_Z17convert_ulong_sati(i32 %x)
  store volatile i64 %e, ptr %p
; CHECK: %f = call i32 @llvm.umin.i32(i32 %x, i32 2147483647)
  %f = call i32 @_Z15convert_int_satj(i32 %x)
  store volatile i32 %f, ptr %p
  ret void
}
