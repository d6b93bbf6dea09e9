; No local variable holds a pointer, even in a function that is not optimized.
;
; RUN: %lower prepare-shader %s | FileCheck %s --implicit-check-not=alloca

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@a = global i32 0
@b = global i32 0

define void @variable() noinline optnone {
; CHECK-LABEL: define {{.*}}@variable(
; CHECK-NEXT: store i32 1, ptr @a
  %slot = alloca ptr
  store ptr @a, ptr %slot
  %p = load ptr, ptr %slot
  store i32 1, ptr %p
  ret void
}

; An index at run time chooses among the elements.
define void @array(i32 %i) {
; CHECK-LABEL: define {{.*}}@array(
; CHECK-NEXT: [[BYTES:%.*]] = mul i32 %i, 4
; CHECK-NEXT: [[IS_SECOND:%.*]] = icmp eq i32 [[BYTES]], 4
; CHECK-NEXT: %p = select i1 [[IS_SECOND]], ptr @b, ptr @a
  %slots = alloca [2 x ptr]
  store [2 x ptr] [ptr @a, ptr @b], ptr %slots
  %slot = getelementptr [2 x ptr], ptr %slots, i32 0, i32 %i
  %p = load ptr, ptr %slot
  store i32 1, ptr %p
  ret void
}
