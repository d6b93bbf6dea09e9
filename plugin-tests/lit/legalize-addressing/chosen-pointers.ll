; A choice of pointers becomes a choice of indices, or a branch around each access.
;
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not='phi ptr' --implicit-check-not='select i1 %c, ptr'

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@a = internal global [4 x i32] zeroinitializer
@b = internal global [4 x i32] zeroinitializer
@scalar = internal global i32 0
@large = internal global [3000000 x i32] zeroinitializer

; Two elements of one object need no branch.
define i32 @one_object(i1 %c, i32 %i, i32 %j) {
; CHECK-LABEL: define {{.*}}@one_object(
; CHECK-NEXT: [[INDEX:%.*]] = select i1 %c, i32 %i, i32 %j
; CHECK-NEXT: [[AT:%.*]] = getelementptr {{.*}}[4 x i32], ptr @a, i32 0, i32 [[INDEX]]
; CHECK-NEXT: %r = load i32, ptr [[AT]]
  %first = getelementptr i32, ptr @a, i32 %i
  %second = getelementptr i32, ptr @a, i32 %j
  %p = select i1 %c, ptr %first, ptr %second
  %r = load i32, ptr %p
  ret i32 %r
}

; Only the chosen object is written.
define void @element_or_scalar(i1 %c, i32 %i) {
; CHECK-LABEL: define {{.*}}@element_or_scalar(
; CHECK-NOT: store
; CHECK: br i1 %c
; CHECK: [[AT:%.*]] = getelementptr {{.*}}[4 x i32], ptr @a, i32 0, i32 %
; CHECK-NEXT: store i32 1, ptr [[AT]]
; CHECK: br i1
; CHECK: store i32 1, ptr @scalar
  %element = getelementptr i32, ptr @a, i32 %i
  %p = select i1 %c, ptr %element, ptr @scalar
  store i32 1, ptr %p
  ret void
}

; The size of an object makes no difference.
define i32 @large_object(i1 %c) {
; CHECK-LABEL: define {{.*}}@large_object(
; CHECK: br i1 %c
; CHECK: [3000000 x i32], ptr @large, i32 0, i32 3
; CHECK: [4 x i32], ptr @b, i32 0, i32 3
; CHECK: %r = phi i32
  %start = select i1 %c, ptr @large, ptr @b
  %p = getelementptr i8, ptr %start, i32 12
  %r = load i32, ptr %p
  ret i32 %r
}

; A loop that swaps two pointers swaps the numbers of their objects.
define void @swapped_in_a_loop(i1 %c) {
; CHECK-LABEL: define {{.*}}@swapped_in_a_loop(
; CHECK: [[THIS:%.*]] = phi i32 [ 0, %entry ], [ [[THAT:%[0-9]+]],
; CHECK-NEXT: [[THAT]] = phi i32 [ 1, %entry ], [ [[THIS]],
; CHECK-NEXT: icmp eq i32 [[THIS]], 0
; CHECK: ptr @a, i32 0, i32 0
; CHECK: icmp eq i32 [[THIS]], 1
; CHECK: ptr @b, i32 0, i32 0
entry:
  br label %loop
loop:
  %this = phi ptr [ @a, %entry ], [ %that, %loop ]
  %that = phi ptr [ @b, %entry ], [ %this, %loop ]
  store i32 1, ptr %this
  br i1 %c, label %loop, label %done
done:
  ret void
}

; Nothing is stored at null, so the other object is the only one.
define i32 @object_or_null(i1 %c) {
; CHECK-LABEL: define {{.*}}@object_or_null(
; CHECK-NEXT: %r = load i32, ptr @scalar
  %p = select i1 %c, ptr @scalar, ptr null
  %r = load i32, ptr %p
  ret i32 %r
}
