; Inputs, texels and atomics that Vulkan or its back end lacks.
;
; RUN: %refuse spirv-verify %s | FileCheck %s --implicit-check-not=error:
; REQUIRES: llvm-22

target triple = "spirv1.5-unknown-vulkan1.3-compute"

; CHECK: error: in global flag: {{.*}} a stage cannot pass i1
@flag = external hidden addrspace(7) constant i1
; CHECK: error: in global matrix: {{.*}} a stage cannot pass <16 x float>
@matrix = external hidden addrspace(7) constant <16 x float>
@unused = external hidden addrspace(7) constant i1
@total = addrspace(3) global i64 undef

define void @main() "hlsl.shader"="compute" {
  %flag = load i1, ptr addrspace(7) @flag
  %first = getelementptr <16 x float>, ptr addrspace(7) @matrix, i32 0
; CHECK: error: {{.*}} the back end has no 64-bit atomics
  %old = atomicrmw add ptr addrspace(3) @total, i64 1 monotonic
; CHECK: error: {{.*}} SPIR-V has no atomic nand
  %other = atomicrmw nand ptr addrspace(3) @total, i64 1 monotonic
  %image = call target("spirv.Image", float, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
; CHECK: error: {{.*}} a writable typed buffer has two or three lanes, or 16-bit ones; name SPIR-V 1.6
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.Image", float, 5, 2, 0, 0, 2, 0) %image, i32 0)
; CHECK: error: {{.*}} store takes part of a texel as i16
  store i16 0, ptr addrspace(11) %texel
; CHECK: error: {{.*}} __cxa_atexit has no body
  call void @__cxa_atexit()
  ret void
}

declare void @__cxa_atexit()
