; A vector parameter that becomes scalars stays visible as fragments, used or not.
;
; RUN: %lower dxil-pipeline %s | FileCheck %s

define internal void @f(<2 x float> %v) !dbg !3 {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-DAG: dbg{{.}}value({{.*}}float %v.i0, {{.*}}DW_OP_LLVM_fragment, 0, 32)
; CHECK-DAG: dbg{{.}}value({{.*}}float %v.i1, {{.*}}DW_OP_LLVM_fragment, 32, 32)
  call void @llvm.dbg.value(metadata <2 x float> %v, metadata !5, metadata !DIExpression()), !dbg !4
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "float2", size: 64))
