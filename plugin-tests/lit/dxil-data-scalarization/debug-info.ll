; A debugger finds each vector of packed storage where it went, and padded storage as before.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @packed = {{.*}} !dbg [[FIRST:![0-9]+]], !dbg [[SECOND:![0-9]+]]
; CHECK: @padded = {{.*}} !dbg [[WHOLE:![0-9]+]]
@packed = internal global [2 x <3 x float>] zeroinitializer, !dbg !5
@padded = global [2 x <3 x float>] zeroinitializer, !dbg !6

define void @f() !dbg !3 {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: dbg{{.}}declare({{.*}}ptr %s, {{.*}}(DW_OP_LLVM_fragment, 0, 96)
; CHECK: dbg{{.}}declare({{.*}}ptr %s, {{.*}}(DW_OP_plus_uconst, 12, DW_OP_LLVM_fragment, 128, 96)
  %s = alloca [2 x <3 x float>]
  call void @llvm.dbg.declare(metadata ptr %s, metadata !8, metadata !DIExpression()), !dbg !4
  ret void
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
; CHECK-DAG: [[FIRST]] = {{.*}}(DW_OP_LLVM_fragment, 0, 96)
; CHECK-DAG: [[SECOND]] = {{.*}}(DW_OP_plus_uconst, 12, DW_OP_LLVM_fragment, 128, 96)
; CHECK-DAG: [[WHOLE]] = {{.*}}!DIExpression()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "packed", type: !7), expr: !DIExpression())
!6 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "padded", type: !7), expr: !DIExpression())
!7 = !DIBasicType(name: "rows", size: 256)
!8 = !DILocalVariable(name: "s", scope: !3, type: !7)
