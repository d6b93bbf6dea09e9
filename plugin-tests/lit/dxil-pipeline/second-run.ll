; The first run leaves nothing illegal or needless for a second to find. %lower checks that.
;
; RUN: %lower dxil-pipeline %s | FileCheck %s --implicit-check-not=' i8'

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@a = internal global [4 x i32] zeroinitializer
@b = internal global [4 x i32] zeroinitializer

; A byte from one of two objects is widened before the paths meet.
define i32 @chosen_byte(i1 %c) {
; CHECK-LABEL: define {{.*}}@chosen_byte(
; CHECK: phi i32
  %p = select i1 %c, ptr @a, ptr @b
  %byte = load i8, ptr %p
  %r = zext i8 %byte to i32
  ret i32 %r
}

; A lane of pointers is chosen, since no array may hold them.
define i32 @lane_of_pointers(i32 %i) {
; CHECK-LABEL: define {{.*}}@lane_of_pointers(
; CHECK-NOT: alloca
; CHECK-COUNT-2: load i32
  %p = extractelement <2 x ptr> <ptr @a, ptr @b>, i32 %i
  %r = load i32, ptr %p
  ret i32 %r
}

; Without the freeze, the second mask is seen to do nothing.
define i32 @masked_twice(i32 %x) {
; CHECK-LABEL: define {{.*}}@masked_twice(
; CHECK-NEXT: %low = and i32 %x, 3
; CHECK-NEXT: ret i32 %low
  %low = and i32 %x, 3
  %frozen = freeze i32 %low
  %r = and i32 %frozen, 3
  ret i32 %r
}

; The sum may wrap, since it was frozen. So its flag must not settle the comparison.
define i1 @frozen_overflow(i32 %x) {
; CHECK-LABEL: define {{.*}}@frozen_overflow(
; CHECK: %r = icmp sgt i32 %sum, %x
  %sum = add nsw i32 %x, 1
  %frozen = freeze i32 %sum
  %r = icmp sgt i32 %frozen, %x
  ret i1 %r
}
