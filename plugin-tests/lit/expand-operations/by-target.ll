; Each target keeps what it has, and gets its own instruction inside a formula. Vectors stay vectors.
;
; REQUIRES: llvm-20+
; RUN: %lower expand-operations %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s --check-prefixes=CHECK,VK
; RUN: %lower expand-operations %s -mtriple=spirv64-unknown-unknown | FileCheck %s --check-prefixes=CHECK,CL
; RUN: %lower expand-operations %s -mtriple=dxil-pc-shadermodel6.6-library | FileCheck %s --check-prefixes=CHECK,DX
; RUN: %unchanged expand-operations %s

define i32 @leading_zeros(i32 %x) {
; CHECK-LABEL: define {{.*}}@leading_zeros(
; VK-NEXT: [[BIT:%.*]] = call i32 @llvm.spv.firstbituhigh.i32(i32 %x)
; VK-NEXT: %r = sub i32 31, [[BIT]]
; DX-NEXT: [[ZEROS:%.*]] = call i32 @llvm.dx.firstbituhigh.i32(i32 %x)
; DX-NEXT: %r = call i32 @llvm.umin.i32(i32 [[ZEROS]], i32 32)
; CL-NEXT: %r = call i32 @llvm.ctlz.i32(
  %r = call i32 @llvm.ctlz.i32(i32 %x, i1 false)
  ret i32 %r
}

define <2 x i64> @count_ones(<2 x i64> %x) {
; CHECK-LABEL: define {{.*}}@count_ones(
; VK-COUNT-2: call <2 x i32> @llvm.ctpop.v2i32(
; CL-NEXT: @llvm.ctpop.v2i64(
; DX-NEXT: @llvm.ctpop.v2i64(
  %r = call <2 x i64> @llvm.ctpop.v2i64(<2 x i64> %x)
  ret <2 x i64> %r
}

define i32 @rotate_by_a_constant(i32 %x) {
; CHECK-LABEL: define {{.*}}@rotate_by_a_constant(
; CHECK-NEXT: shl i32 %x, 5
; CHECK-NEXT: lshr i32 %x, 27
; CHECK-NEXT: %r = or
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 37)
  ret i32 %r
}

define i1 @no_struct_is_left(i32 %x) {
; CHECK-LABEL: define {{.*}}@no_struct_is_left(
; CHECK-NOT: {{insertvalue|extractvalue|call}}
; CHECK: ret
  %pair = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %x, i32 7)
  %r = extractvalue { i32, i1 } %pair, 1
  ret i1 %r
}

define float @flags_allow_less(float %x, float %y) {
; CHECK-LABEL: define {{.*}}@flags_allow_less(
; CHECK-NEXT: %least = call fast float @llvm.minnum.f32(
; DX-NEXT: %r = fsub fast float -0.0{{.*}}, %least
; VK-NEXT: %r = fneg fast
  %least = call fast float @llvm.minimum.f32(float %x, float %y)
  %r = fneg fast float %least
  ret float %r
}

define <2 x float> @vector_of_halves(<2 x half> %x) {
; CHECK-LABEL: define {{.*}}@vector_of_halves(
; CL-COUNT-2: fpext half
; VK-NEXT: fpext <2 x half>
  %r = fpext <2 x half> %x to <2 x float>
  ret <2 x float> %r
}

define float @constrained(float %x) strictfp {
; CHECK-LABEL: define {{.*}}@constrained(
; CHECK-NEXT: %sum = fadd float %x, %x
; CHECK-NEXT: %r = call float @llvm.floor.f32(float %sum)
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %r = call float @llvm.experimental.constrained.floor.f32(float %sum, metadata !"fpexcept.strict")
  ret float %r
}

define i32 @across_lanes(ptr %p, <2 x i1> %mask) {
; CHECK-LABEL: define {{.*}}@across_lanes(
; CHECK-COUNT-2: load i32
; CHECK-NOT: insertelement
; CHECK: %r = call i32 @llvm.umax.i32(
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 4, <2 x i1> %mask, <2 x i32> zeroinitializer)
  %r = call i32 @llvm.vector.reduce.umax.v2i32(<2 x i32> %v)
  ret i32 %r
}
