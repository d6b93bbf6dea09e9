; A chain of comparisons of every lane becomes one comparison of vectors and one test.
;
; RUN: %lower spirv-opall-lowering %s | FileCheck %s

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define i1 @lane_for_lane(<2 x float> %a, <2 x float> %b) {
; CHECK-LABEL: define {{.*}}@lane_for_lane(
; CHECK-NEXT: [[MASK:%.*]] = fcmp oeq <2 x float> %a, %b
; CHECK-NEXT: %r = call i1 @llvm.spv.all.v2i1(<2 x i1> [[MASK]])
; CHECK-NEXT: ret i1 %r
  %ax = extractelement <2 x float> %a, i32 0
  %ay = extractelement <2 x float> %a, i32 1
  %bx = extractelement <2 x float> %b, i32 0
  %by = extractelement <2 x float> %b, i32 1
  %x = fcmp oeq float %ax, %bx
  %y = fcmp oeq float %ay, %by
  %r = and i1 %x, %y
  ret i1 %r
}

define i1 @against_scalars(<2 x i32> %a) {
; CHECK-LABEL: define {{.*}}@against_scalars(
; CHECK-NEXT: [[MASK:%.*]] = icmp slt <2 x i32> %a, <i32 3, i32 5>
; CHECK-NEXT: %r = call i1 @llvm.spv.any.v2i1(<2 x i1> [[MASK]])
  %ax = extractelement <2 x i32> %a, i32 0
  %ay = extractelement <2 x i32> %a, i32 1
  %x = icmp slt i32 %ax, 3
  %y = icmp slt i32 %ay, 5
  %r = or i1 %y, %x
  ret i1 %r
}

define i1 @low_bits(<2 x i32> %a) {
; CHECK-LABEL: define {{.*}}@low_bits(
; CHECK-NEXT: and <2 x i32> %a,
; CHECK: %r = call i1 @llvm.spv.all.v2i1(
  %ax = extractelement <2 x i32> %a, i32 0
  %ay = extractelement <2 x i32> %a, i32 1
  %x = trunc i32 %ax to i1
  %y = trunc i32 %ay to i1
  %r = and i1 %x, %y
  ret i1 %r
}

define i1 @different_predicates_stay(<2 x i32> %a) {
; CHECK-LABEL: define {{.*}}@different_predicates_stay(
; CHECK: %r = and i1 %x, %y
  %ax = extractelement <2 x i32> %a, i32 0
  %ay = extractelement <2 x i32> %a, i32 1
  %x = icmp slt i32 %ax, 3
  %y = icmp ult i32 %ay, 3
  %r = and i1 %x, %y
  ret i1 %r
}
