; A lane-wise operation becomes vector instructions on vectors, and scalar ones on matrices.
;
; RUN: %lower dxc-import %s | FileCheck %s --implicit-check-not=dx.hl
; RUN: %lower dxil-matrix-lowering %s | FileCheck %s --implicit-check-not=dx.hl

target triple = "dxil-ms-dx"

%class.matrix.int.1.2 = type { [1 x <2 x i32>] }
%class.matrix.uint.1.2 = type { [1 x <2 x i32>] }

define <3 x float> @lerp(<3 x float> %a, <3 x float> %b, <3 x float> %t) {
; CHECK-LABEL: define {{.*}}@lerp(
; CHECK-NEXT: [[GAP:%.*]] = fsub fast <3 x float> %b, %a
; CHECK-NEXT: [[PART:%.*]] = fmul fast <3 x float> %t, [[GAP]]
; CHECK-NEXT: %r = fadd fast <3 x float> %a, [[PART]]
; CHECK-NEXT: ret
  %r = call fast <3 x float> @dx.hl.op.three(i32 157, <3 x float> %a, <3 x float> %b, <3 x float> %t)
  ret <3 x float> %r
}

; Only a square may have a negative base.
define float @powers(float %x) {
; CHECK-LABEL: define {{.*}}@powers(
; CHECK-NEXT: %square = fmul float %x, %x
; CHECK-NEXT: call float @llvm.log2.f32(float %square)
; CHECK-NEXT: fmul float
; CHECK-NEXT: %cube = call float @llvm.exp2.f32(
  %square = call float @dx.hl.op.two(i32 174, float %x, float 2.0)
  %cube = call float @dx.hl.op.two(i32 174, float %square, float 3.0)
  ret float %cube
}

define i32 @one_element_of_a_shift(%class.matrix.uint.1.2 %m, %class.matrix.int.1.2 %by) {
; CHECK-LABEL: define {{.*}}@one_element_of_a_shift(
; CHECK-NOT: lshr
; CHECK: [[AMOUNT:%.*]] = and i32 {{.*}}, 31
; CHECK-NEXT: %first = lshr i32 {{.*}}, [[AMOUNT]]
; CHECK-NEXT: ret i32 %first
  %shifted = call %class.matrix.uint.1.2 @"dx.hl.binop.>>"(i32 21, %class.matrix.uint.1.2 %m, %class.matrix.int.1.2 %by)
  %first = call i32 @dx.hl.cast.default(i32 0, %class.matrix.uint.1.2 %shifted)
  ret i32 %first
}

; A shader without 16-bit types may still convert to and from their bits.
define float @half_bits(float %x) {
; CHECK-LABEL: define {{.*}}@half_bits(
; CHECK-NOT: {{ half|i16}}
; CHECK: ret float
  %bits = call i32 @dx.hl.op.narrow(i32 142, float %x)
  %r = call float @dx.hl.op.widen(i32 141, i32 %bits)
  ret float %r
}

define void @out_parameters(float %x, ptr %s, ptr %c) {
; CHECK-LABEL: define {{.*}}@out_parameters(
; CHECK-NEXT: [[SINE:%.*]] = call float @llvm.sin.f32(float %x)
; CHECK-NEXT: [[COSINE:%.*]] = call float @llvm.cos.f32(float %x)
; CHECK-NEXT: store float [[SINE]], ptr %s
; CHECK-NEXT: store float [[COSINE]], ptr %c
  call void @dx.hl.op..sincosvoid(i32 187, float %x, ptr %s, ptr %c)
  ret void
}

define internal void @dx.hl.op..sincosvoid(i32 %opcode, float %x, ptr %s, ptr %c) {
  %sine = call float @dx.hl.op.one(i32 186, float %x)
  store float %sine, ptr %s
  %cosine = call float @dx.hl.op.one(i32 121, float %x)
  store float %cosine, ptr %c
  ret void
}

declare <3 x float> @dx.hl.op.three(i32, <3 x float>, <3 x float>, <3 x float>)
declare float @dx.hl.op.two(i32, float, float)
declare %class.matrix.uint.1.2 @"dx.hl.binop.>>"(i32, %class.matrix.uint.1.2, %class.matrix.int.1.2)
declare i32 @dx.hl.cast.default(i32, %class.matrix.uint.1.2)
declare i32 @dx.hl.op.narrow(i32, float)
declare float @dx.hl.op.widen(i32, i32)
declare float @dx.hl.op.one(i32, float)
