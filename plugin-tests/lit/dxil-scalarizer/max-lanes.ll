; A vector past the limit is an error that names the function, the line and the way out.
;
; RUN: %refuse dxil-scalarizer %s | FileCheck %s
; RUN: %refuse dxil-pipeline %s | FileCheck %s
; RUN: %lower 'dxil-scalarizer<max-lanes=4097>' %s | FileCheck %s --check-prefix=RAISED
; RUN: %lower 'dxil-pipeline<max-lanes=4097>' %s | FileCheck %s --check-prefix=RAISED

; CHECK: error: shader.c:7:3: in function f {{.*}}: <4097 x i8> has more than 4096 lanes; raise max-lanes
; RAISED: %v.i4096 = load i8
define i8 @f(ptr %p) !dbg !3 {
  %v = load <4097 x i8>, ptr %p, !dbg !4
  %r = extractelement <4097 x i8> %v, i32 4096
  ret i8 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
