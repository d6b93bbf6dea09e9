; RUN: sed 's/IMAGE/target("spirv.Image", float, 5, 2, 0, 0, 2, 1)/' %s > %t.ll
; RUN: %lower spirv-fit-texels %t.ll -mtriple=spirv1.6-unknown-vulkan1.3-compute | FileCheck %s
; RUN: %unchanged spirv-fit-texels %t.ll -mtriple=spirv64
; REQUIRES: llvm-22+

; The back end would write the other three lanes too.
; CHECK-LABEL: @first_lane(
; CHECK-NEXT: [[TEXEL:%.*]] = call {{.*}}getpointer
; CHECK-NEXT: [[OLD:%.*]] = load <4 x float>, ptr addrspace(11) [[TEXEL]]
; CHECK-NEXT: [[NEW:%.*]] = insertelement <4 x float> [[OLD]], float %v, i32 0
; CHECK-NEXT: store <4 x float> [[NEW]], ptr addrspace(11) [[TEXEL]]
; CHECK-NEXT: ret
define void @first_lane(IMAGE %image, float %v) {
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(IMAGE %image, i32 0)
  store float %v, ptr addrspace(11) %texel
  ret void
}

; CHECK-LABEL: @any_lane_as_bits(
; CHECK: [[WHOLE:%.*]] = load <4 x float>
; CHECK-NEXT: [[LANE:%.*]] = extractelement <4 x float> [[WHOLE]], i32 %i
; CHECK-NEXT: %bits = bitcast float [[LANE]] to i32
define i32 @any_lane_as_bits(IMAGE %image, i32 %i) {
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(IMAGE %image, i32 0)
  %lane = getelementptr inbounds float, ptr addrspace(11) %texel, i32 %i
  %bits = load i32, ptr addrspace(11) %lane
  ret i32 %bits
}

; CHECK-LABEL: @half_of_a_lane(
; CHECK: extractelement <4 x float> {{.*}}, i32 1
; CHECK: lshr i32 {{.*}}, 16
; CHECK-NEXT: %high = trunc
define i16 @half_of_a_lane(IMAGE %image) {
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(IMAGE %image, i32 0)
  %place = getelementptr i8, ptr addrspace(11) %texel, i32 6
  %high = load i16, ptr addrspace(11) %place
  ret i16 %high
}

; CHECK-LABEL: @whole(
; CHECK-NEXT: %texel = call
; CHECK-NEXT: %old = load
; CHECK-NEXT: store <4 x float> %v, ptr addrspace(11) %texel
define <4 x float> @whole(IMAGE %image, <4 x float> %v) {
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(IMAGE %image, i32 0)
  %old = load <4 x float>, ptr addrspace(11) %texel
  store <4 x float> %v, ptr addrspace(11) %texel
  ret <4 x float> %old
}
