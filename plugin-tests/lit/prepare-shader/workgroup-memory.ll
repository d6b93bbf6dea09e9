; Vulkan cannot set groupshared memory, and HLSL does not promise the zeros that clang writes there.
;
; RUN: %lower prepare-shader %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

; CHECK: @shared = addrspace(3) global [4 x i32] undef
@shared = addrspace(3) global [4 x i32] zeroinitializer
; CHECK: @meant = addrspace(3) global i32 7
@meant = addrspace(3) global i32 7
; CHECK: @private = addrspace(10) global i32 0
@private = addrspace(10) global i32 0
