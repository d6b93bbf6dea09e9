; Each lane has its vector's location, and a variable becomes fragments without keeping a lane
; alive.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=%s.i1

define float @f(<2 x float> %a) !dbg !3 {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: %s.i0 = fadd float %a.i0, %a.i0, !dbg [[LINE:![0-9]+]]
; CHECK-NEXT: dbg{{.}}value({{.*}}float %s.i0, {{.*}}DW_OP_LLVM_fragment, 0, 32)
; CHECK-NEXT: dbg{{.}}value({{.*}}float poison, {{.*}}DW_OP_LLVM_fragment, 32, 32)
; CHECK: [[LINE]] = !DILocation(line: 7, column: 3
  %s = fadd <2 x float> %a, %a, !dbg !4
  call void @llvm.dbg.value(metadata <2 x float> %s, metadata !5, metadata !DIExpression()), !dbg !4
  %r = extractelement <2 x float> %s, i32 0
  ret float %r
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DILocalVariable(name: "s", scope: !3, type: !DIBasicType(name: "float2", size: 64))
