; An aggregate with too many leaves to unroll moves through memory, and is never a value.
;
; RUN: %lower scalarize-aggregates %s | FileCheck %s --implicit-check-not='{{load|store|phi|freeze|insertvalue}} [1000' --implicit-check-not='i1 %c, [1000'

define void @copy(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@copy(
; CHECK-NEXT: @llvm.memmove.p0.p0.i64(ptr align 4 %q, ptr align 4 %p, i64 4000,
; CHECK-NEXT: ret void
  %v = load [1000 x i32], ptr %p
  store [1000 x i32] %v, ptr %q
  ret void
}

define void @zeros(ptr %p) {
; CHECK-LABEL: define {{.*}}@zeros(
; CHECK-NEXT: @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 4000,
  store [1000 x i32] zeroinitializer, ptr %p
  ret void
}

define void @other_constant(ptr %p) {
; CHECK-LABEL: define {{.*}}@other_constant(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 @{{.*}}, i64 4004,
  store { i32, [1000 x i32] } { i32 1, [1000 x i32] zeroinitializer }, ptr %p
  ret void
}

define i32 @one_member(ptr %p) {
; CHECK-LABEL: define {{.*}}@one_member(
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds [1000 x i32], ptr %p, i32 0, i32 7
; CHECK-NEXT: load i32, ptr [[AT]]
  %v = load [1000 x i32], ptr %p
  %r = extractvalue [1000 x i32] %v, 7
  ret i32 %r
}

define void @write_in_between(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@write_in_between(
; CHECK-NEXT: [[HOME:%.*]] = alloca [1000 x i32]
; CHECK-NEXT: @llvm.memcpy{{.*}}[[HOME]], ptr align 4 %p, i64 4000
; CHECK-NEXT: store i32 1, ptr %p
; CHECK: store i32 2, ptr
; CHECK-NEXT: @llvm.memcpy{{.*}}%q, ptr align 4 [[HOME]], i64 4000
  %v = load [1000 x i32], ptr %p
  store i32 1, ptr %p
  %w = insertvalue [1000 x i32] %v, i32 2, 5
  store [1000 x i32] %w, ptr %q
  ret void
}

define void @merges(ptr %p, i1 %c) {
; CHECK-LABEL: define {{.*}}@merges(
; CHECK: join:
; CHECK: select i1 {{.*}}, ptr
; CHECK: @llvm.memcpy{{.*}}(ptr align 4 %p,
entry:
  %v = load [1000 x i32], ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %m = phi [1000 x i32] [ %v, %entry ], [ zeroinitializer, %other ]
  %s = select i1 %c, [1000 x i32] %m, [1000 x i32] %v
  store [1000 x i32] %s, ptr %p
  ret void
}
