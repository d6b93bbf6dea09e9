; The copy of an argument gets the size that its callee expects, and lives from its first store.
;
; RUN: %lower repair-arguments %s | FileCheck %s
; RUN: %lower repair-arguments %s -mtriple=dxil-pc-shadermodel6.5-compute | FileCheck %s
; RUN: %unchanged repair-arguments %s -mtriple=spirv64-unknown-unknown

target datalayout = "e"
target triple = "spirv-unknown-vulkan1.3-compute"

declare void @word(ptr dereferenceable(4))
declare void @words(i32, ptr dereferenceable(12))
declare void @byte(ptr dereferenceable(1))
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

define void @bools() {
; CHECK-LABEL: @bools(
; CHECK-NEXT: %one = alloca i32, align 4
; CHECK-NEXT: %three = alloca <3 x i32>, align 16
; CHECK-NEXT: %fits = alloca i1
  %one = alloca i1, align 4
  %three = alloca <3 x i1>, align 16
  %fits = alloca i1
  call void @word(ptr %one)
  call void @words(i32 0, ptr %three)
  call void @byte(ptr %fits)
  ret void
}

define void @filled_before_its_lifetime(i32 %x) {
; CHECK-LABEL: @filled_before_its_lifetime(
; CHECK-NOT: lifetime
; CHECK: ret void
  %copy = alloca i32
  store i32 %x, ptr %copy
  call void @llvm.lifetime.start.p0(i64 4, ptr %copy)
  call void @word(ptr %copy)
  call void @llvm.lifetime.end.p0(i64 4, ptr %copy)
  ret void
}

define void @two_proper_lives(i32 %x) {
; CHECK-LABEL: @two_proper_lives(
; CHECK-COUNT-3: call void @llvm.lifetime
  %local = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %local)
  store i32 %x, ptr %local
  call void @llvm.lifetime.end.p0(i64 4, ptr %local)
  call void @llvm.lifetime.start.p0(i64 4, ptr %local)
  call void @word(ptr %local)
  ret void
}
