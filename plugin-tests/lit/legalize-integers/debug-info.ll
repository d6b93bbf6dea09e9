; Each word has the location of its instruction, and is a fragment of its variable.
;
; RUN: %opt -passes=debugify,legalize-integers -S %s | FileCheck %s

target triple = "spirv64-unknown-unknown"

define void @f(ptr %p) {
; CHECK: %y.w0 = xor i64 {{.*}}, !dbg [[LINE:![0-9]+]]
; CHECK: %y.w1 = xor i64 {{.*}}, !dbg [[LINE]]
; CHECK-DAG: i64 %y.w0, {{.*}}DW_OP_LLVM_fragment, 0, 64
; CHECK-DAG: i64 %y.w1, {{.*}}DW_OP_LLVM_fragment, 64, 64
; CHECK: [[LINE]] = !DILocation(line: 2,
  %x = load i128, ptr %p
  %y = xor i128 %x, -1
  store i128 %y, ptr %p
  ret void
}
