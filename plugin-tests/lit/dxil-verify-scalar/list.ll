; Boundaries and their glue are no error. With list, each boundary is printed with its reason.
;
; RUN: %unchanged dxil-verify-scalar %s
; RUN: %opt -passes=dxil-verify-scalar -disable-output %s 2>&1 | not grep boundary
; RUN: %opt -passes='dxil-verify-scalar<list>' -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=boundary:

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: boundary: in constants: variable of <2 x i32>: it is in a resource
; CHECK: boundary: in f: parameter or result of <2 x i32>: it is part of a function's signature
; CHECK: boundary: shader.c:7:3: in f: store of <2 x i32>: the access is volatile
; CHECK: boundary: in f: call of <2 x i32>: it is passed to or returned by a call
; CHECK: boundary: in f: ret of <2 x i32>: it is part of a function's signature
@constants = external addrspace(2) global <2 x i32>

define <2 x i32> @f(<2 x i32> %v, ptr %p) !dbg !3 {
  %lane = extractelement <2 x i32> %v, i32 0
  %w = insertelement <2 x i32> %v, i32 %lane, i32 1
  store volatile <2 x i32> %w, ptr %p, !dbg !4
  %r = call <2 x i32> @make()
  ret <2 x i32> %r
}

declare <2 x i32> @make()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
