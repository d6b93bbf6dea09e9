; Each access is traced to its one source and constant offset. What is unknown never reads as zero.
;
; RUN: %opt -passes='print<buffer-access>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
; RUN: %unchanged 'print<buffer-access>' %s

target triple = "amdgcn-amd-amdhsa"

@table = addrspace(1) global [4 x i32] zeroinitializer

define amdgpu_kernel void @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %n, i1 %c) !dbg !3 {
; CHECK-LABEL: kernel f
entry:
  %s = alloca i32, addrspace(5)
; CHECK-NEXT: store i32 at shader.c:7:3: alloca %s, offset 0
  store i32 0, ptr addrspace(5) %s, !dbg !4
; CHECK-NEXT: load float: argument 1 (%b), offset -12
  %field = getelementptr { i64, float, i32 }, ptr addrspace(1) %b, i32 -1, i32 1
  %cast = addrspacecast ptr addrspace(1) %field to ptr
  %back = getelementptr i8, ptr %cast, i32 -4
  load float, ptr %back
; CHECK-NEXT: atomicrmw i32: global @table, offset 8
  atomicrmw add ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i32 2), i32 1 monotonic
; CHECK-NEXT: atomic load i32: argument 0 (%a), offset 20
  %integer = ptrtoint ptr addrspace(1) %a to i64
  %sum = add i64 20, %integer
  %again = inttoptr i64 %sum to ptr addrspace(1)
  load atomic i32, ptr addrspace(1) %again acquire, align 4
; CHECK-NEXT: load i8: unknown source, offset unknown
  %cut = trunc i64 %integer to i32
  %truncated = inttoptr i32 %cut to ptr addrspace(1)
  load i8, ptr addrspace(1) %truncated
; CHECK-NEXT: load i16: unknown source, offset unknown
  %other = ptrtoint ptr addrspace(1) %b to i64
  %both = add i64 %integer, %other
  %mixed = inttoptr i64 %both to ptr addrspace(1)
  load i16, ptr addrspace(1) %mixed
; CHECK-NEXT: load ptr addrspace(1): unknown source, offset unknown
  %either = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  %loaded = load ptr addrspace(1), ptr addrspace(1) %either
; CHECK-NEXT: cmpxchg i32: unknown source, offset unknown
  cmpxchg ptr addrspace(1) %loaded, i32 0, i32 1 monotonic monotonic
  br label %loop
loop:
; CHECK-NEXT: store i32: argument 0 (%a), offset unknown
  %p = phi ptr addrspace(1) [ %a, %entry ], [ %next, %loop ]
  store i32 0, ptr addrspace(1) %p
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  br i1 %c, label %loop, label %done
done:
; CHECK-NEXT: non-argument: load=yes store=no atomic=yes
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
