; Only the vectors that the environment cannot express are split, in instructions, data and
; signatures.
;
; RUN: %lower spirv-pipeline %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s --check-prefixes=CHECK,VK
; RUN: %lower spirv-pipeline %s -mtriple=spirv64-unknown-unknown | FileCheck %s --check-prefixes=CHECK,CL

; CHECK: @legal = internal global <3 x i32>
@legal = internal global <3 x i32> zeroinitializer
; CHECK: @five = internal global [5 x i32]
@five = internal global <5 x i32> zeroinitializer
; VK: @eight = internal global [8 x i32]
; CL: @eight = internal global <8 x i32>
@eight = internal global <8 x i32> zeroinitializer

define internal void @signature(<1 x i32> %one, <4 x i32> %four) {
; CHECK-LABEL: define {{.*}}@signature(
; CHECK-SAME: i32 %one.i0, <4 x i32> %four)
  ret void
}

define i32 @legal_width(i32 %i) {
; CHECK-LABEL: define {{.*}}@legal_width(
; CHECK-NEXT: %v = load <3 x i32>
; CHECK-NEXT: %w = add <3 x i32>
; CHECK-NEXT: %r = extractelement <3 x i32> %w, i32 %i
  %v = load <3 x i32>, ptr @legal
  %w = add <3 x i32> %v, %v
  %r = extractelement <3 x i32> %w, i32 %i
  ret i32 %r
}

define void @five_lanes() {
; CHECK-LABEL: define {{.*}}@five_lanes(
; VK: getelementptr inbounds [5 x i32], ptr @five, i32 0, i32 0
; CHECK-COUNT-5: load i32
; CHECK-COUNT-5: add i32
; CHECK-COUNT-5: store i32
  %v = load <5 x i32>, ptr @five
  %w = add <5 x i32> %v, %v
  store <5 x i32> %w, ptr @five
  ret void
}

define void @eight_lanes() {
; CHECK-LABEL: define {{.*}}@eight_lanes(
; VK-COUNT-8: add i32
; CL: add <8 x i32>
  %v = load <8 x i32>, ptr @eight
  %w = add <8 x i32> %v, %v
  store <8 x i32> %w, ptr @eight
  ret void
}

define void @aggregates(ptr %p, ptr %q) {
; CHECK-LABEL: define {{.*}}@aggregates(
; CHECK: %kept = load { <2 x i32>, i32 }
; CHECK-COUNT-2: load i32
  %kept = load { <2 x i32>, i32 }, ptr %p
  %split = load { <1 x i32>, i32 }, ptr %p
  store { <2 x i32>, i32 } %kept, ptr %q
  store { <1 x i32>, i32 } %split, ptr %q
  ret void
}
