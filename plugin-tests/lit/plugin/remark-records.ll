; Remarks are selected by the pass's name, and reach an optimization record with their own.
;
; RUN: %opt -passes=dxil-pipeline -pass-remarks-missed=dxil-scalarizer -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes=dxil-pipeline -pass-remarks-missed=flatten -disable-output %s 2>&1 | count 0
; RUN: %opt -passes=dxil-pipeline -pass-remarks-output=%t.yaml -disable-output %s
; RUN: FileCheck %s --check-prefix=RECORD < %t.yaml

; CHECK: remark: shader.c:7:3: vector store kept whole: the access is volatile
; RECORD: --- !Missed
; RECORD-NEXT: Pass: dxil-scalarizer
; RECORD-NEXT: Name: Volatile
define void @f(ptr %p) !dbg !3 {
  store volatile <2 x i32> zeroinitializer, ptr %p, !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
