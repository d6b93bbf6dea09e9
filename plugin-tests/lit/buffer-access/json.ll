; With json the report is one JSON document with the same facts.
;
; RUN: %opt -passes='print<buffer-access;json>' -disable-output %s 2>&1 | grep -vi warning > %t.json
; RUN: %{python} -m json.tool --sort-keys %t.json | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv64-unknown-unknown"

; CHECK: "kernels": [
; CHECK: "kind": "store",
; CHECK-NEXT: "location": "shader.c:7:3",
; CHECK-NEXT: "offset": 8,
; CHECK-NEXT: "resource": {
; CHECK: "kind": "stateless"
; CHECK: "source": {
; CHECK-NEXT: "index": 0,
; CHECK-NEXT: "kind": "argument",
; CHECK-NEXT: "name": "out"
; CHECK: "type": "i32"
; CHECK: "kind": "load",
; CHECK-NEXT: "location": null,
; CHECK-NEXT: "offset": null,
; CHECK: "source": null,
; CHECK: "name": "f",
; CHECK-NEXT: "non-argument": {
; CHECK-NEXT: "atomic": false,
; CHECK-NEXT: "load": true,
; CHECK-NEXT: "store": false

define spir_kernel void @f(ptr addrspace(1) %out) !dbg !3 {
  %p = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 0, ptr addrspace(1) %p, !dbg !4
  load i32, ptr addrspace(1) inttoptr (i64 64 to ptr addrspace(1))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "shader.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, scopeLine: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
