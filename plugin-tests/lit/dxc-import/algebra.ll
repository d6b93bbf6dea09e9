; Operations across lanes become scalar instructions, each built once, with the call's location.
;
; RUN: %lower dxc-import %s | FileCheck %s --implicit-check-not=dx.hl --implicit-check-not=fmul

target triple = "dxil-ms-dx"

%class.matrix.float.2.3 = type { [2 x <3 x float>] }
%class.matrix.float.3.2 = type { [3 x <2 x float>] }
%class.matrix.float.4.4 = type { [4 x <4 x float>] }

define float @dot(<2 x float> %a, <2 x float> %b) !dbg !3 {
; CHECK-LABEL: define {{.*}}@dot(
; CHECK: [[X:%.*]] = fmul float {{.*}}, !dbg [[LINE:![0-9]+]]
; CHECK-NEXT: [[Y:%.*]] = fmul float {{.*}}, !dbg [[LINE]]
; CHECK-NEXT: %r = fadd float [[X]], [[Y]], !dbg [[LINE]]
  %r = call float @dx.hl.op.dot(i32 134, <2 x float> %a, <2 x float> %b), !dbg !4
  ret float %r
}

define <3 x float> @transpose_only_moves(%class.matrix.float.2.3 %m, <2 x float> %v) {
; CHECK-LABEL: define {{.*}}@transpose_only_moves(
; CHECK-NOT: insertvalue
; CHECK-COUNT-6: fmul float
  %turned = call %class.matrix.float.3.2 @dx.hl.op.transpose(i32 215, %class.matrix.float.2.3 %m)
  %r = call <3 x float> @dx.hl.op.mul(i32 167, %class.matrix.float.3.2 %turned, <2 x float> %v)
  ret <3 x float> %r
}

; Without shared minors it would take 40.
define float @determinant(%class.matrix.float.4.4 %m) {
; CHECK-LABEL: define {{.*}}@determinant(
; CHECK-COUNT-28: fmul float
  %r = call float @dx.hl.op.determinant(i32 132, %class.matrix.float.4.4 %m)
  ret float %r
}

; CHECK: [[LINE]] = !DILocation(line: 7
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "dot.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "dot", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, scope: !3)

declare float @dx.hl.op.dot(i32, <2 x float>, <2 x float>)
declare %class.matrix.float.3.2 @dx.hl.op.transpose(i32, %class.matrix.float.2.3)
declare <3 x float> @dx.hl.op.mul(i32, %class.matrix.float.3.2, <2 x float>)
declare float @dx.hl.op.determinant(i32, %class.matrix.float.4.4)
