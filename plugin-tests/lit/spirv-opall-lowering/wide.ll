; A test of a width that the environment lacks is made of legal pieces, cut from the comparison's
; operands.
;
; RUN: %lower spirv-opall-lowering %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s --check-prefixes=CHECK,VK
; RUN: %lower spirv-opall-lowering %s -mtriple=spirv64-unknown-unknown | FileCheck %s --check-prefixes=CHECK,CL

define i1 @five_lanes(<5 x float> %v) {
; CHECK-LABEL: define {{.*}}@five_lanes(
; CHECK: shufflevector <5 x float> %v, {{.*}} <i32 0, i32 1, i32 2, i32 3>
; CHECK-NEXT: fcmp one <4 x float>
; CHECK-NEXT: shufflevector <5 x float> %v, {{.*}} <i32 1, i32 2, i32 3, i32 4>
; CHECK-NEXT: fcmp one <4 x float>
; CHECK-NEXT: and <4 x i1>
; VK-NEXT: call i1 @llvm.spv.all.v4i1(
; CL-NEXT: call spir_func i1 @_Z11__spirv_AllDv4_b(
  %r = call i1 @llvm.spv.all.v5f32(<5 x float> %v)
  ret i1 %r
}

define i1 @eight_lanes(<8 x i32> %a, <8 x i32> %b) {
; CHECK-LABEL: define {{.*}}@eight_lanes(
; VK-COUNT-2: icmp ult <4 x i32>
; VK-NEXT: or <4 x i1>
; VK-NEXT: call i1 @llvm.spv.any.v4i1(
; CL-NEXT: %m = icmp ult <8 x i32>
; CL-NEXT: call spir_func i1 @_Z11__spirv_AnyDv8_b(<8 x i1> %m)
  %m = icmp ult <8 x i32> %a, %b
  %r = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %m)
  ret i1 %r
}

declare i1 @llvm.spv.all.v5f32(<5 x float>)
declare i1 @llvm.vector.reduce.or.v8i1(<8 x i1>)
