; Each broken rule is an error, with its source line.
;
; RUN: %refuse dxil-verify %s | FileCheck %s --implicit-check-not=error:

target datalayout = "e-m:e-p:32:32-i1:32-i64:64-n8:16:32:64-v96:32:32"
target triple = "dxil-pc-shadermodel6.6-library"

; CHECK: error: {{.*}} in function vectors {{.*}} fadd of <2 x float> is not at a boundary
; CHECK: error: in global rows: dxil-verify: [2 x [2 x i32]] has more than one dimension
@rows = internal global [2 x [2 x i32]] zeroinitializer
; CHECK: error: in global bytes: dxil-verify: [4 x i8] holds an integer of a width that DXIL lacks
@bytes = internal global [4 x i8] zeroinitializer
@words = internal global [4 x i32] zeroinitializer

; CHECK: error: {{.*}} in function endless {{.*}} a loop never ends
define void @endless() {
  br label %loop
loop:
  br label %loop
}

; CHECK: error: {{.*}} in function tangled {{.*}} a loop can be entered in more than one place
define void @tangled(i1 %a, i1 %b) {
  br i1 %a, label %one, label %two
one:
  br label %two
two:
  br i1 %b, label %one, label %end
end:
  ret void
}

define <2 x float> @vectors(<2 x float> %v) {
  %w = fadd <2 x float> %v, %v
  ret <2 x float> %w
}

define void @instructions(i32 %x, float %f, { i32 } %s) !dbg !3 {
; CHECK: error: shader.hlsl:7:3: {{.*}} DXIL has no freeze
  %frozen = freeze i32 %x, !dbg !4
; CHECK: error: {{.*}} the target has no fneg for float
  %negated = fneg float %f
; CHECK: error: {{.*}} DXIL cannot build a struct
  %built = insertvalue { i32 } %s, i32 %x, 0
; CHECK: error: {{.*}} DXIL can only take apart what its own operations give
  %field = extractvalue { i32 } %s, 0
; CHECK: error: {{.*}} add reads an undefined value
  %sum = add i32 %x, undef
; CHECK: error: {{.*}} it divides by zero
  %quotient = udiv i32 %x, 0
; CHECK: error: {{.*}} trunc uses i8, which the target lacks
  %byte = trunc i32 %x to i8
; CHECK: error: {{.*}} DXIL has no fence
  fence seq_cst
; CHECK: error: {{.*}} DXIL has no unreachable
  unreachable
}

define void @memory(i1 %c, i32 %n, ptr %p) {
; CHECK: error: {{.*}} a local array needs a constant size
  %local = alloca i32, i32 %n
; CHECK: error: {{.*}} select has no typed path
  %either = select i1 %c, ptr @rows, ptr @bytes
; CHECK: error: {{.*}} getelementptr has no typed path
  %next = getelementptr i32, ptr @words, i32 %n
; CHECK: error: {{.*}} load has no typed path, since {{.*}} the storage holds another type
  %wide = load i64, ptr @words
; CHECK: error: {{.*}} llvm.memset.p0.i32 {{.*}}
  call void @llvm.memset.p0.i32(ptr @words, i8 0, i32 16, i1 false)
; CHECK: error: {{.*}} atomicrmw needs groupshared memory or a resource
  %old = atomicrmw add ptr %p, i32 1 monotonic
; CHECK: error: {{.*}} can only call a function by its name
  call void %p()
  ret void
}

; CHECK: error: {{.*}} in function copy {{.*}} has no typed path, since it copies bytes
define void @copy(ptr %to) {
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr @words, i32 16, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

; CHECK: error: {{.*}} in function again {{.*}} a shader cannot be recursive
define void @again() {
  call void @again()
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "shader.hlsl", directory: "")
!3 = distinct !DISubprogram(name: "instructions", file: !2, line: 1, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)
