; A run-time lane index goes through an entry-block array, which is shared only where that is safe.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

define i32 @two_reads_share_an_array(<3 x i32> %v, i32 %i, i32 %j) {
; CHECK-LABEL: define {{.*}}@two_reads_share_an_array(
; CHECK-NEXT: alloca [3 x i32]
; CHECK-NOT: alloca
; CHECK-COUNT-3: store i32
; CHECK-NOT: store
; CHECK: [[FROZEN:%.*]] = freeze i32 %i
; CHECK-NEXT: [[INSIDE:%.*]] = icmp ult i32 [[FROZEN]], 3
; CHECK-NEXT: select i1 [[INSIDE]], i32 [[FROZEN]], i32 0
; CHECK: %a = load i32
; CHECK-NOT: store
; CHECK: %b = load i32
  %a = extractelement <3 x i32> %v, i32 %i
  %b = extractelement <3 x i32> %v, i32 %j
  %r = add i32 %a, %b
  ret i32 %r
}

define <2 x i32> @two_inserts_do_not(ptr %p, i32 %i) {
; CHECK-LABEL: define {{.*}}@two_inserts_do_not(
; CHECK-COUNT-2: alloca [2 x i32]
; CHECK: %v = load <2 x i32>
; CHECK-COUNT-2: store i32 %
; CHECK: store i32 5
; CHECK-COUNT-2: store i32 %
; CHECK: store i32 6
  %v = load <2 x i32>, ptr %p
  %a = insertelement <2 x i32> %v, i32 5, i32 %i
  %b = insertelement <2 x i32> %v, i32 6, i32 %i
  %r = add <2 x i32> %a, %b
  ret <2 x i32> %r
}

define void @loop_refills_and_does_not_allocate(<2 x i32> %v, i32 %i, i1 %c) {
; CHECK-LABEL: define {{.*}}@loop_refills_and_does_not_allocate(
; CHECK: alloca [2 x i32]
; CHECK: loop:
; CHECK-NOT: alloca
; CHECK-COUNT-3: store i32
entry:
  br label %loop
loop:
  %w = insertelement <2 x i32> %v, i32 5, i32 %i
  call void @use(<2 x i32> %w)
  br i1 %c, label %loop, label %done
done:
  ret void
}

define i1 @bools_are_words(<2 x i1> %v, i32 %i) {
; CHECK-LABEL: define {{.*}}@bools_are_words(
; CHECK-NEXT: alloca [2 x i32]
; CHECK-COUNT-2: zext i1 {{.*}} to i32
; CHECK: %r = trunc i32 {{.*}} to i1
  %r = extractelement <2 x i1> %v, i32 %i
  ret i1 %r
}

define i32 @constant_index_stays(<2 x i32> %v) {
; CHECK-LABEL: define {{.*}}@constant_index_stays(
; CHECK-NEXT: %r = extractelement <2 x i32> %v, i32 1
  %r = extractelement <2 x i32> %v, i32 1
  ret i32 %r
}

declare void @use(<2 x i32>)
