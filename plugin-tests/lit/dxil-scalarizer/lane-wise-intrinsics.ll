; A lane-wise intrinsic is called for each lane, with its scalar operands, flags and results.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not='@llvm.{{.*}}.v2'

define <2 x float> @scalar_operand(<2 x float> %x, <2 x i32> %e, i32 %n) {
; CHECK-LABEL: define {{.*}}@scalar_operand(
; CHECK-COUNT-2: call nnan float @llvm.powi.f32.i32(float %x.i{{.}}, i32 %n)
; CHECK-COUNT-2: call float @llvm.ldexp.f32.i32(float %p.i{{.}}, i32 %e.i{{.}})
  %p = call nnan <2 x float> @llvm.powi.v2f32.i32(<2 x float> %x, i32 %n)
  %l = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %p, <2 x i32> %e)
  ret <2 x float> %l
}

define <2 x i32> @immediates_and_other_types(<2 x float> %x) {
; CHECK-LABEL: define {{.*}}@immediates_and_other_types(
; CHECK-COUNT-2: call i32 @llvm.fptosi.sat.i32.f32(
; CHECK-COUNT-2: call i32 @llvm.ctlz.i32(i32 %s.i{{.}}, i1 true)
; CHECK-COUNT-2: call i32 @llvm.smul.fix.sat.i32(i32 %c.i{{.}}, i32 %s.i{{.}}, i32 3)
  %s = call <2 x i32> @llvm.fptosi.sat.v2i32.v2f32(<2 x float> %x)
  %c = call <2 x i32> @llvm.ctlz.v2i32(<2 x i32> %s, i1 true)
  %m = call <2 x i32> @llvm.smul.fix.sat.v2i32(<2 x i32> %c, <2 x i32> %s, i32 3)
  ret <2 x i32> %m
}

define i32 @struct_result(<2 x float> %x) {
; CHECK-LABEL: define {{.*}}@struct_result(
; CHECK-NOT: call
; CHECK: %pair.i1 = call { float, i32 } @llvm.frexp.f32.i32(
; CHECK-NEXT: [[EXPONENT:%.*]] = extractvalue { float, i32 } %pair.i1, 1
; CHECK-NEXT: ret i32 [[EXPONENT]]
  %pair = call { <2 x float>, <2 x i32> } @llvm.frexp.v2f32.v2i32(<2 x float> %x)
  %e = extractvalue { <2 x float>, <2 x i32> } %pair, 1
  %r = extractelement <2 x i32> %e, i32 1
  ret i32 %r
}

define { <2 x i8>, <2 x i1> } @struct_result_used_whole(<2 x i8> %x) {
; CHECK-LABEL: define {{.*}}@struct_result_used_whole(
; CHECK-COUNT-2: call { i8, i1 } @llvm.uadd.with.overflow.i8(
; CHECK-COUNT-2: insertvalue { <2 x i8>, <2 x i1> }
  %r = call { <2 x i8>, <2 x i1> } @llvm.uadd.with.overflow.v2i8(<2 x i8> %x, <2 x i8> %x)
  ret { <2 x i8>, <2 x i1> } %r
}

define i1 @is_constant(<2 x i32> %x) {
; CHECK-LABEL: define {{.*}}@is_constant(
; CHECK-NEXT: ret i1 false
  %r = call i1 @llvm.is.constant.v2i32(<2 x i32> %x)
  ret i1 %r
}

declare <2 x float> @llvm.powi.v2f32.i32(<2 x float>, i32)
declare <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float>, <2 x i32>)
declare <2 x i32> @llvm.fptosi.sat.v2i32.v2f32(<2 x float>)
declare <2 x i32> @llvm.ctlz.v2i32(<2 x i32>, i1)
declare <2 x i32> @llvm.smul.fix.sat.v2i32(<2 x i32>, <2 x i32>, i32)
declare { <2 x float>, <2 x i32> } @llvm.frexp.v2f32.v2i32(<2 x float>)
declare { <2 x i8>, <2 x i1> } @llvm.uadd.with.overflow.v2i8(<2 x i8>, <2 x i8>)
declare i1 @llvm.is.constant.v2i32(<2 x i32>)
