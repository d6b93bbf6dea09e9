; Each part of spirv-vector-legalization does one job, and only for widths that the target lacks.
;
; RUN: %lower spirv-split-aggregates %s | FileCheck %s --check-prefix=AGGREGATES
; RUN: %lower spirv-split-data %s | FileCheck %s --check-prefix=DATA
; RUN: %lower 'function(spirv-split-vectors)' %s | FileCheck %s --check-prefix=VECTORS
; RUN: %refuse 'spirv-split-vectors<max-lanes=4>' %s | FileCheck %s --check-prefix=LIMIT
; RUN: %remarks spirv-split-vectors %s -mtriple=x86_64-unknown-linux-gnu | FileCheck %s --check-prefix=OTHER

; OTHER: remark: {{.*}}nothing is changed: the target is not SPIR or SPIR-V
; LIMIT: error: {{.*}}<5 x i32> has more than 4 lanes; raise max-lanes

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

; AGGREGATES: @five = internal global <5 x i32>
; DATA: @five = internal global [5 x i32]
; VECTORS: @five = internal global <5 x i32>
@five = internal global <5 x i32> zeroinitializer
; DATA: @four = internal global <4 x i32>
@four = internal global <4 x i32> zeroinitializer

define void @structs(ptr %p, ptr %q) {
; AGGREGATES-LABEL: define {{.*}}@structs(
; AGGREGATES: load <5 x i32>
; AGGREGATES: %kept = load { <4 x i32>, i32 }
  %split = load { <5 x i32>, i32 }, ptr %p
  %kept = load { <4 x i32>, i32 }, ptr %p
  store { <5 x i32>, i32 } %split, ptr %q
  store { <4 x i32>, i32 } %kept, ptr %q
  ret void
}

define internal void @sums(<5 x i32> %odd, <4 x i32> %legal) {
; DATA-LABEL: define {{.*}}@sums(
; DATA-SAME: i32 %odd.i4, <4 x i32> %legal)
; DATA: add <5 x i32>
; VECTORS-LABEL: define {{.*}}@sums(
; VECTORS-SAME: <5 x i32> %odd, <4 x i32> %legal)
; VECTORS-COUNT-5: add i32
; VECTORS-NEXT: add <4 x i32>
  %a = add <5 x i32> %odd, %odd
  %b = add <4 x i32> %legal, %legal
  store <5 x i32> %a, ptr @five
  store <4 x i32> %b, ptr @four
  ret void
}
