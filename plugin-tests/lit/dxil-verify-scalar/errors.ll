; Each vector away from a boundary is an error with its location, and the pipeline removes them all.
;
; RUN: %refuse dxil-verify-scalar %s | FileCheck %s --implicit-check-not=error:
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s | FileCheck %s --check-prefix=LOWERED

; LOWERED: @g = global [4 x i32]
; CHECK: error: shader.c:2: in global g: dxil-verify-scalar: variable of [2 x <2 x i32>] is not at a boundary
@g = global [2 x <2 x i32>] zeroinitializer, !dbg !5
; CHECK: error: in global second: {{.*}} constant expression of [2 x <2 x i32>] is not
@second = global ptr getelementptr ([2 x <2 x i32>], ptr @g, i32 0, i32 1)
; CHECK: error: shader.c:1:0: in function f {{.*}} parameter or result of <2 x i32> is not
; CHECK: error: {{.*}} alloca of { <2 x i32> } is not
; CHECK: error: {{.*}} getelementptr of <2 x i32> is not
; CHECK: error: shader.c:7:3: in function f {{.*}} add of <2 x i32> is not
; CHECK: error: {{.*}} store of <2 x i32> is not
; CHECK: error: {{.*}} extractelement of <2 x i32> is not
; CHECK: error: {{.*}} call of <2 x i32> is not

define internal void @f(<2 x i32> %v, i32 %i) !dbg !3 {
  %s = alloca { <2 x i32> }
  %p = getelementptr <2 x i32>, ptr %s, i32 %i
  %sum = add <2 x i32> %v, %v, !dbg !4
  store <2 x i32> %sum, ptr %p
  %lane = extractelement <2 x i32> %v, i32 %i
  %total = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)
  ret void
}

declare i32 @llvm.vector.reduce.add.v2i32(<2 x i32>)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", file: !2, line: 2, type: !DIBasicType(name: "rows", size: 128)), expr: !DIExpression())
