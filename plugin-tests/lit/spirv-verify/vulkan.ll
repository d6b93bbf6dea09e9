; What a shader cannot have is an error, but only in code that an entry point reaches.
;
; RUN: %refuse spirv-verify %s | FileCheck %s --implicit-check-not=error:
; RUN: %refuse spirv-pipeline %s | FileCheck %s --check-prefix=PIPELINE
; RUN: %unchanged spirv-verify %s -mtriple=x86_64
; REQUIRES: llvm-22

; PIPELINE: error: {{.*}} spirv-verify: helper has no body

target triple = "spirv-unknown-vulkan1.3-compute"

; CHECK: error: in global tile: {{.*}} groupshared memory has no initial value
@tile = addrspace(3) global i32 7

define void @main() "hlsl.shader"="compute" {
  %n = load i32, ptr addrspace(3) @tile
; CHECK: error: {{.*}} in function main {{.*}} the environment has no <5 x i32>
  %five = insertelement <5 x i32> poison, i32 %n, i32 0
; CHECK: error: {{.*}} trunc uses i24, which the target lacks
  %odd = trunc i32 %n to i24
; CHECK: error: {{.*}} the target has no llvm.bswap.i32 for i32
  %swapped = call i32 @llvm.bswap.i32(i32 %n)
; CHECK: error: {{.*}} ptrtoint has no typed path, since it treats an address as a number
  %number = ptrtoint ptr addrspace(3) @tile to i32
; CHECK: error: {{.*}} helper has no body, and a shader cannot link
  call void @helper()
; CHECK: error: {{.*}} name SPIR-V 1.5 or later in the triple
  %index = call i32 @llvm.spv.resource.nonuniformindex(i32 %n)
; CHECK: error: {{.*}} the binding of a resource is not constant
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 %n, i32 -1, i32 %index, ptr null)
; CHECK: error: {{.*}} the back end has no GetDimensions
  %size = call i32 @llvm.spv.resource.getdimensions.x(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer)
; CHECK: error: {{.*}} the back end has no cmpxchg
  %pair = cmpxchg ptr addrspace(3) @tile, i32 0, i32 1 monotonic monotonic
  %typed = call target("spirv.Image", i32, 5, 2, 0, 0, 2, 33) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.Image", i32, 5, 2, 0, 0, 2, 33) %typed, i32 0)
; CHECK: error: {{.*}} the back end has no atomics on typed buffers
  %old = atomicrmw add ptr addrspace(11) %texel, i32 1 monotonic
; CHECK: error: {{.*}} the back end has no 64-bit typed buffers
  %wide = call target("spirv.Image", i64, 5, 2, 0, 0, 2, 40) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @again()
  ret void
}

; CHECK: error: {{.*}} in function again {{.*}} a shader cannot be recursive
define void @again() {
  call void @again()
  ret void
}

define <5 x i24> @never_called(<5 x i24> %v) {
  ret <5 x i24> %v
}

declare void @helper()
