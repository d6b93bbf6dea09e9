; When a branch splits a block, its convergence token stays at the start of the function or the loop.
;
; RUN: %lower legalize-addressing %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@a = internal addrspace(3) global i32 undef
@b = internal addrspace(3) global i32 undef

define i32 @in_the_entry(i1 %c) convergent {
; CHECK-LABEL: define {{.*}}@in_the_entry(
; CHECK-NOT: br i1
; CHECK: %token = call token
; CHECK-NEXT: br i1 %c
; CHECK: call i32 @wave(i32 %x) [ "convergencectrl"(token %token) ]
entry:
  %p = select i1 %c, ptr addrspace(3) @a, ptr addrspace(3) @b
  %x = load i32, ptr addrspace(3) %p
  %token = call token @llvm.experimental.convergence.entry()
  %r = call i32 @wave(i32 %x) [ "convergencectrl"(token %token) ]
  ret i32 %r
}

define void @in_a_loop_header() convergent {
; CHECK-LABEL: define {{.*}}@in_a_loop_header(
; CHECK: {{^}}loop:
; CHECK-NOT: br i1
; CHECK: %round = call token
; CHECK-NEXT: br i1
; CHECK: call i32 @wave(i32 %x) [ "convergencectrl"(token %round) ]
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %p = phi ptr addrspace(3) [ @a, %entry ], [ @b, %loop ]
  %x = load i32, ptr addrspace(3) %p
  %round = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  %sum = call i32 @wave(i32 %x) [ "convergencectrl"(token %round) ]
  %again = icmp ne i32 %sum, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i32 @wave(i32) convergent
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
