; What can have no typed path stays, with a remark that says why.
;
; RUN: %remarks legalize-addressing %s | FileCheck %s --implicit-check-not=remark

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@a = internal global [4 x i32] zeroinitializer
@b = internal global [4 x i32] zeroinitializer

; Under a branch, other threads would take part in the call.
define void @choice(i1 %c) {
; CHECK: remark: {{.*}} select has no typed path: it chooses a pointer or a resource
  %p = select i1 %c, ptr @a, ptr @b
  call void @together(ptr %p)
  ret void
}

define i32 @number() {
; CHECK: remark: {{.*}} ptrtoint has no typed path: it treats an address as a number
  %r = ptrtoint ptr @a to i32
  ret i32 %r
}

define ptr @arithmetic(i32 %bytes) {
; CHECK: remark: {{.*}} getelementptr has no typed path: it adds to a pointer
  %p = getelementptr i8, ptr @a, i32 %bytes
  ret ptr %p
}

define i32 @unknown() {
; CHECK: remark: {{.*}} load has no typed path: its pointer comes from memory, from a call
  %p = call ptr @somewhere()
  %r = load i32, ptr %p
  ret i32 %r
}

; Atomics of two types leave no type that serves both.
define void @other_type() {
; CHECK: remark: {{.*}} atomicrmw has no typed path: it cannot be split or cast
  %wide = atomicrmw add ptr @b, i64 1 monotonic
  %p = getelementptr [4 x i32], ptr @b, i32 0, i32 2
  %narrow = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

declare void @together(ptr) convergent
declare ptr @somewhere()
