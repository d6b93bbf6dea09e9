; An access through a chosen pointer takes the stored type of each object that it may reach.
;
; RUN: %lower spirv-pipeline %s | FileCheck %s --implicit-check-not='load i64'

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@a = internal global [8 x i32] zeroinitializer
@b = internal global [8 x i32] zeroinitializer

define i64 @wide_load(i1 %which) {
; CHECK-LABEL: define {{.*}}@wide_load(
; CHECK-COUNT-4: load i32
  %second = getelementptr [8 x i32], ptr @b, i32 0, i32 2
  %p = select i1 %which, ptr @a, ptr %second
  %r = load i64, ptr %p, align 4
  ret i64 %r
}
