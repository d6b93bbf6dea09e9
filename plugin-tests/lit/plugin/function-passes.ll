; The scalarizer and expand-mulh stand among function passes, and run on optnone functions there. A
; module pass in that place says what to do.
;
; RUN: %lower 'function(dxil-scalarizer,sp-expand-mulh)' %s | FileCheck %s
; RUN: %lower 'cgscc(function(sp-dxil-scalarizer<min-bits=8>,expand-mulh))' %s | FileCheck %s
; RUN: %refuse 'function(dxil-flatten-arrays)' %s | FileCheck %s --check-prefix=NESTED
; RUN: %refuse instcombine,dxil-pipeline %s | FileCheck %s --check-prefix=NESTED

; NESTED: dxil-{{.*}} is a module pass. Put the function passes before it in function(...)
define i1 @f(<2 x i64> %v) noinline optnone {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: add i64 %v.i1, %v.i1
; CHECK-NOT: with.overflow
; CHECK: ret i1
  %s = add <2 x i64> %v, %v
  %x = extractelement <2 x i64> %s, i32 1
  %pair = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %x, i64 %x)
  %r = extractvalue { i64, i1 } %pair, 1
  ret i1 %r
}

declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64)
