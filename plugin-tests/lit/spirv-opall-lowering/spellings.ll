; Every spelling of all and any becomes one call in the form that its environment selects.
;
; DEFINE: %{vulkan} = -DALL='i1 @llvm.spv.all.v' -DANY='i1 @llvm.spv.any.v' -DBOOLS=i1
; DEFINE: %{opencl} = -DALL='spir_func i1 @_Z11__spirv_AllDv' -DANY='spir_func i1 @_Z11__spirv_AnyDv' -DBOOLS=_b
; RUN: %lower spirv-opall-lowering %s -mtriple=spirv-unknown-vulkan1.3-compute | FileCheck %s %{vulkan}
; RUN: %lower spirv-opall-lowering %s -mtriple=spirv32-unknown-unknown | FileCheck %s %{opencl}
; RUN: %lower spirv-opall-lowering %s -mtriple=spirv64-unknown-unknown | FileCheck %s %{opencl}
; RUN: %lower spirv-opall-lowering %s -mtriple=spir64-unknown-unknown | FileCheck %s %{opencl}

define i1 @dx_on_floats_counts_nan(<4 x float> %v) {
; CHECK-LABEL: define {{.*}}@dx_on_floats_counts_nan(
; CHECK-NEXT: [[MASK:%.*]] = fcmp une <4 x float> %v, zeroinitializer
; CHECK-NEXT: %r = call [[ALL]]4[[BOOLS]](<4 x i1> [[MASK]])
  %r = call i1 @llvm.dx.all.v4f32(<4 x float> %v)
  ret i1 %r
}

define i1 @dx_on_integers(<3 x i16> %v) {
; CHECK-LABEL: define {{.*}}@dx_on_integers(
; CHECK-NEXT: [[MASK:%.*]] = icmp ne <3 x i16> %v, zeroinitializer
; CHECK-NEXT: %r = call [[ANY]]3[[BOOLS]](<3 x i1> [[MASK]])
  %r = call i1 @llvm.dx.any.v3i16(<3 x i16> %v)
  ret i1 %r
}

define void @reductions(<2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@reductions(
; CHECK-NEXT: %and = call [[ALL]]2[[BOOLS]](<2 x i1> %m)
  %and = call i1 @llvm.vector.reduce.and.v2i1(<2 x i1> %m)
; CHECK-NEXT: %mul = call [[ALL]]2[[BOOLS]](<2 x i1> %m)
  %mul = call i1 @llvm.vector.reduce.mul.v2i1(<2 x i1> %m)
; CHECK-NEXT: %umin = call [[ALL]]2[[BOOLS]](<2 x i1> %m)
  %umin = call i1 @llvm.vector.reduce.umin.v2i1(<2 x i1> %m)
; CHECK-NEXT: %smax = call [[ALL]]2[[BOOLS]](<2 x i1> %m)
  %smax = call i1 @llvm.vector.reduce.smax.v2i1(<2 x i1> %m)
; CHECK-NEXT: %or = call [[ANY]]2[[BOOLS]](<2 x i1> %m)
  %or = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %m)
; CHECK-NEXT: %umax = call [[ANY]]2[[BOOLS]](<2 x i1> %m)
  %umax = call i1 @llvm.vector.reduce.umax.v2i1(<2 x i1> %m)
; CHECK-NEXT: %smin = call [[ANY]]2[[BOOLS]](<2 x i1> %m)
  %smin = call i1 @llvm.vector.reduce.smin.v2i1(<2 x i1> %m)
  call void @use_all(i1 %and, i1 %mul, i1 %umin, i1 %smax, i1 %or, i1 %umax, i1 %smin)
  ret void
}

define void @tests_of_the_bits(<4 x i1> %m) {
; CHECK-LABEL: define {{.*}}@tests_of_the_bits(
; CHECK-NOT: bitcast
; CHECK: %all = call [[ALL]]4[[BOOLS]](<4 x i1> %m)
; CHECK-NEXT: [[EVERY:%.*]] = call [[ALL]]4
; CHECK-NEXT: %not_all = xor i1 [[EVERY]], true
; CHECK-NEXT: %any = call [[ANY]]4[[BOOLS]](<4 x i1> %m)
; CHECK-NEXT: [[SOME:%.*]] = call [[ANY]]4
; CHECK-NEXT: %none = xor i1 [[SOME]], true
  %bits = bitcast <4 x i1> %m to i4
  %all = icmp eq i4 %bits, -1
  %not_all = icmp ne i4 %bits, -1
  %any = icmp ne i4 0, %bits
  %none = icmp eq i4 %bits, 0
  call void @use(i1 %all, i1 %not_all, i1 %any, i1 %none)
  ret void
}

define i1 @chain(<3 x i1> %m) {
; CHECK-LABEL: define {{.*}}@chain(
; CHECK-NEXT: %r = call [[ALL]]3[[BOOLS]](<3 x i1> %m)
; CHECK-NEXT: ret i1 %r
  %x = extractelement <3 x i1> %m, i32 0
  %y = extractelement <3 x i1> %m, i32 1
  %z = extractelement <3 x i1> %m, i32 2
  %zx = and i1 %z, %x
  %r = and i1 %y, %zx
  ret i1 %r
}

define i1 @short_circuit_hides_poison(<2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@short_circuit_hides_poison(
; CHECK-NEXT: [[FROZEN:%.*]] = freeze <2 x i1> %m
; CHECK-NEXT: %r = call [[ANY]]2[[BOOLS]](<2 x i1> [[FROZEN]])
  %x = extractelement <2 x i1> %m, i32 0
  %y = extractelement <2 x i1> %m, i32 1
  %r = select i1 %x, i1 true, i1 %y
  ret i1 %r
}

define i32 @opencl_tests_sign_bits(<4 x i32> %v) {
; CHECK-LABEL: define {{.*}}@opencl_tests_sign_bits(
; CHECK-NEXT: [[MASK:%.*]] = icmp slt <4 x i32> %v, zeroinitializer
; CHECK-NEXT: [[ANSWER:%.*]] = call [[ALL]]4[[BOOLS]](<4 x i1> [[MASK]])
; CHECK-NEXT: %r = zext i1 [[ANSWER]] to i32
  %r = call spir_func i32 @_Z3allDv4_i(<4 x i32> %v)
  ret i32 %r
}

define i32 @opencl_on_a_widened_mask(<2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@opencl_on_a_widened_mask(
; CHECK-NEXT: call [[ANY]]2[[BOOLS]](<2 x i1> %m)
  %wide = sext <2 x i1> %m to <2 x i64>
  %r = call spir_func i32 @_Z3anyDv2_l(<2 x i64> %wide)
  ret i32 %r
}

define i1 @spirv_builtin(<2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@spirv_builtin(
; CHECK-NEXT: %r = call [[ANY]]2[[BOOLS]](<2 x i1> %m)
  %r = call spir_func i1 @_Z11__spirv_AnyDv2_b(<2 x i1> %m)
  ret i1 %r
}

define i1 @hlsl_bools_by_shuffle(<2 x i32> %words) {
; CHECK-LABEL: define {{.*}}@hlsl_bools_by_shuffle(
; CHECK-NEXT: [[LOW:%.*]] = and <2 x i32> %words,
; CHECK-NEXT: [[MASK:%.*]] = icmp ne <2 x i32> [[LOW]], zeroinitializer
; CHECK-NEXT: %r = call [[ALL]]2[[BOOLS]](<2 x i1> [[MASK]])
  %bits = bitcast <2 x i32> %words to <64 x i1>
  %m = shufflevector <64 x i1> %bits, <64 x i1> poison, <2 x i32> <i32 0, i32 32>
  %r = call i1 @llvm.dx.all.v2i1(<2 x i1> %m)
  ret i1 %r
}

define i1 @hlsl_bools_by_chain(<2 x i32> %words) {
; CHECK-LABEL: define {{.*}}@hlsl_bools_by_chain(
; CHECK-NOT: <64 x i1>
; CHECK: %r = call [[ANY]]2[[BOOLS]](
  %bits = bitcast <2 x i32> %words to <64 x i1>
  %x = extractelement <64 x i1> %bits, i32 0
  %y = extractelement <64 x i1> %bits, i32 32
  %r = or i1 %x, %y
  ret i1 %r
}

declare i1 @llvm.dx.all.v4f32(<4 x float>)
declare i1 @llvm.dx.any.v3i16(<3 x i16>)
declare i1 @llvm.vector.reduce.and.v2i1(<2 x i1>)
declare i1 @llvm.vector.reduce.mul.v2i1(<2 x i1>)
declare i1 @llvm.vector.reduce.umin.v2i1(<2 x i1>)
declare i1 @llvm.vector.reduce.smax.v2i1(<2 x i1>)
declare i1 @llvm.vector.reduce.or.v2i1(<2 x i1>)
declare i1 @llvm.vector.reduce.umax.v2i1(<2 x i1>)
declare i1 @llvm.vector.reduce.smin.v2i1(<2 x i1>)
declare void @use_all(i1, i1, i1, i1, i1, i1, i1)
declare void @use(i1, i1, i1, i1)
declare spir_func i32 @_Z3allDv4_i(<4 x i32>)
declare spir_func i32 @_Z3anyDv2_l(<2 x i64>)
declare spir_func i1 @_Z11__spirv_AnyDv2_b(<2 x i1>)
declare i1 @llvm.dx.all.v2i1(<2 x i1>)
