; A legal llvm.spv.all keeps the zero that the back end gives it, and a partial or mixed chain is no
; test.
;
; RUN: %unchanged spirv-opall-lowering %s -mtriple=spirv-unknown-vulkan1.3-compute
; RUN: %unchanged spirv-opall-lowering %s -mtriple=spirv64-unknown-unknown

define i1 @legal(<4 x float> %v) {
  %r = call i1 @llvm.spv.all.v4f32(<4 x float> %v)
  ret i1 %r
}

define i1 @chains(<3 x i1> %m) {
  %x = extractelement <3 x i1> %m, i32 0
  %y = extractelement <3 x i1> %m, i32 1
  %z = extractelement <3 x i1> %m, i32 2
  %partial = and i1 %x, %y
  %mixed = or i1 %partial, %z
  ret i1 %mixed
}

declare i1 @llvm.spv.all.v4f32(<4 x float>)
