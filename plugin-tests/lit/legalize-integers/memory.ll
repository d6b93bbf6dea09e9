; An access is split at byte offsets and touches no other byte. Storage keeps its size and contents.
;
; RUN: %lower legalize-integers %s -mtriple=spirv64-unknown-unknown | FileCheck %s --check-prefixes=CHECK,CL
; RUN: %lower legalize-integers %s -mtriple=dxil-pc-shadermodel6.6-library | FileCheck %s --check-prefixes=CHECK,DX

target datalayout = "e-i64:64"

; CL: @table = internal global [2 x { i8, i32, [2 x i64] }]
; CL-SAME: { i8 1, i32 16777215, [2 x i64] [i64 2, i64 1] }
; DX: @table = internal global [2 x { i8, i24, i128 }]
@table = internal global [2 x { i1, i24, i128 }] [
  { i1, i24, i128 } { i1 true, i24 -1, i128 18446744073709551618 }, { i1, i24, i128 } zeroinitializer]

define void @three_bytes(ptr %p, i32 %a) {
; CHECK-LABEL: define {{.*}}@three_bytes(
; CHECK: [[LAST:%.*]] = getelementptr inbounds i8, ptr %p, i32 2
; CHECK: store volatile i16 {{.*}}, ptr %p, align 4
; CHECK: [[BYTE:%.*]] = trunc i32 {{.*}} to i8
; CHECK-NEXT: store volatile i8 [[BYTE]], ptr [[LAST]], align 2
; CHECK-NEXT: ret
  %x = trunc i32 %a to i24
  store volatile i24 %x, ptr %p, align 4
  ret void
}

define void @bytes(ptr %p) {
; CHECK-LABEL: define {{.*}}@bytes(
; CL: %sum = add i8
; DX-NEXT: [[BYTE:%.*]] = load i8
; DX-NEXT: %x = zext i8 [[BYTE]] to i32
; DX: %sum = add i32 %x, 1
; DX-NEXT: [[LOW:%.*]] = trunc i32 %sum to i8
; DX-NEXT: store i8 [[LOW]]
; DX-NEXT: call void @llvm.memset.p0.i32(ptr %p, i8 {{%.*}},
  %x = load i8, ptr %p
  %sum = add i8 %x, 1
  store i8 %sum, ptr %p
  call void @llvm.memset.p0.i32(ptr %p, i8 %x, i32 4, i1 false)
  ret void
}

define void @lanes_that_share_a_byte(<2 x i1> %mask) {
; CHECK-LABEL: define {{.*}}@lanes_that_share_a_byte(
; CL: alloca [1 x i8]
; CHECK: freeze <2 x i1> %mask
; CHECK: select i1 {{.*}}, i32 2, i32 0
; CHECK: store i8
  %slot = alloca <2 x i1>
  store <2 x i1> %mask, ptr %slot
  ret void
}

define i1 @bool_variable(i1 %b) {
; CHECK-LABEL: define {{.*}}@bool_variable(
; CL: alloca i8
; CL: store i8
; DX: store i1 %b
  %slot = alloca i1
  store i1 %b, ptr %slot
  %r = load i1, ptr %slot
  ret i1 %r
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
