; A variable that is split by lanes is described piece by piece, in each array that is kept.
;
; RUN: %lower 'dxil-data-scalarization<split-lanes>' %s | FileCheck %s

define i32 @f() !dbg !3 {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: dbg{{.}}declare({{.*}}ptr %s.i1, {{.*}}(DW_OP_LLVM_fragment, 32, 32)
; CHECK: dbg{{.}}declare({{.*}}ptr %s.i1, {{.*}}(DW_OP_plus_uconst, 4, DW_OP_LLVM_fragment, 96, 32)
  %s = alloca [2 x <2 x i32>]
  call void @llvm.dbg.declare(metadata ptr %s, metadata !5, metadata !DIExpression()), !dbg !4
  %p = getelementptr i32, ptr %s, i32 1
  %r = load i32, ptr %p
  ret i32 %r
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DILocalVariable(name: "s", scope: !3, type: !DIBasicType(name: "rows", size: 128))
