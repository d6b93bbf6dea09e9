; A whole shader keeps only the functions that its entry points call with plain values. A library
; keeps its exports, and a target with real pointers is left alone.
;
; RUN: %lower prepare-shader %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s --implicit-check-not=define
; RUN: %lower prepare-shader %s -mtriple=dxil-pc-shadermodel6.6-library | FileCheck %s --check-prefix=LIBRARY
; RUN: %unchanged prepare-shader %s -mtriple=spirv64-unknown-unknown

; LIBRARY: define void @uncalled(
define void @uncalled() {
  ret void
}

; CHECK: define internal i32 @plain(
; LIBRARY: define i32 @plain(
define i32 @plain(i32 %x) {
  ret i32 %x
}

; LIBRARY-NOT: @takes_a_pointer
define internal void @takes_a_pointer(ptr %p) noinline optnone {
  store i32 1, ptr %p
  ret void
}

define internal { i32, i32 } @returns_a_struct() {
  ret { i32, i32 } { i32 2, i32 3 }
}

; It cannot be inlined.
; CHECK: define internal void @recursive(
define internal void @recursive(ptr %p) {
  call void @recursive(ptr %p)
  ret void
}

; CHECK: define void @main(
; CHECK: store i32 1, ptr %local
; CHECK-NEXT: extractvalue { i32, i32 } { i32 2, i32 3 }, 1
; CHECK-NEXT: call i32 @plain(
; CHECK-NEXT: call void @recursive(
define void @main() "hlsl.shader"="compute" {
  %local = alloca i32
  call void @takes_a_pointer(ptr %local)
  %pair = call { i32, i32 } @returns_a_struct()
  %second = extractvalue { i32, i32 } %pair, 1
  %r = call i32 @plain(i32 %second)
  call void @recursive(ptr %local)
  ret void
}
