; The repair runs before the optimizer, which would drop the value, unless the plugin is turned off.
;
; RUN: %opt -passes='default<O2>' -S %s | FileCheck %s --check-prefix=KEPT
; RUN: %opt -passes='default<O2>' -shader-passes=dxil-scalarizer -S %s | FileCheck %s --check-prefix=KEPT
; RUN: %opt -passes='default<O2>' -shader-passes=none -S %s | FileCheck %s --check-prefix=LOST

target triple = "dxil-pc-shadermodel6.5-library"

define internal i32 @second(ptr dereferenceable(8) %pair) {
  %lane = getelementptr i32, ptr %pair, i32 1
  %x = load i32, ptr %lane
  ret i32 %x
}

; KEPT: ret i32 7
; LOST-NOT: ret i32 7
define i32 @f() {
  %copy = alloca <2 x i1>, align 8
  store <2 x i32> <i32 1, i32 7>, ptr %copy
  %x = call i32 @second(ptr %copy)
  ret i32 %x
}
