; A variable that an aggregate described becomes one fragment for each leaf.
;
; RUN: %lower scalarize-aggregates %s | FileCheck %s

define void @f(ptr %p, ptr %q) !dbg !3 {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: %s.i1 = load i32, {{.*}} !dbg
; CHECK-DAG: dbg{{.}}value({{.*}}i16 %s.i0, {{.*}}DW_OP_LLVM_fragment, 0, 16)
; CHECK-DAG: dbg{{.}}value({{.*}}i32 %s.i1, {{.*}}DW_OP_LLVM_fragment, 32, 32)
  %s = load { i16, i32 }, ptr %p, !dbg !4
  call void @llvm.dbg.value(metadata { i16, i32 } %s, metadata !5, metadata !DIExpression()), !dbg !4
  store { i16, i32 } %s, ptr %q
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
!5 = !DILocalVariable(name: "s", scope: !3, type: !DIBasicType(name: "pair", size: 64))
