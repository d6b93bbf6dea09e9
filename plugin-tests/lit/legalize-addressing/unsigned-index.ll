; An index that is never negative cannot leave the last row. The path keeps saying so, and a second
; run then finds it as it should be.
;
; REQUIRES: llvm-19+
; RUN: %lower legalize-addressing %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define i32 @f(i32 %x) {
; CHECK: getelementptr inbounds nuw [2 x [4 x i32]], ptr %m, i32 0, i32 1, i32 %x
  %m = alloca [2 x [4 x i32]]
  %row = getelementptr inbounds nuw i8, ptr %m, i32 16
  %p = getelementptr inbounds nuw i32, ptr %row, i32 %x
  %r = load i32, ptr %p
  ret i32 %r
}
