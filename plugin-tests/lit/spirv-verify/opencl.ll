; A kernel has addresses, and may be linked. It cannot have every vector.
;
; RUN: %refuse spirv-pipeline %s | FileCheck %s --implicit-check-not=error:

target triple = "spirv64-unknown-unknown"

define spir_kernel void @fine(ptr addrspace(1) %p) {
  %number = ptrtoint ptr addrspace(1) %p to i64
  call spir_func void @elsewhere(i64 %number)
  ret void
}

; CHECK: error: {{.*}} in function five {{.*}} spirv-verify: the environment has no <5 x i32>
define spir_kernel void @five(<5 x i32> %v) {
  ret void
}

declare spir_func void @elsewhere(i64)
