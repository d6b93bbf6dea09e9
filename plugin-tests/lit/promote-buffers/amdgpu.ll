; Accesses go through one descriptor for each buffer, in types that the back end can select.
;
; RUN: %lower 'promote-buffers<target=amdgpu>' %s | FileCheck %s
; RUN: %remarks 'promote-buffers<target=amdgpu>' %s | FileCheck %s --check-prefix=REMARK

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(ptr addrspace(1) %buffer) "target-cpu"="gfx900" {
; CHECK-LABEL: define {{.*}}@f(
; CHECK-NEXT: [[D:%.*]] = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc{{.*}}(ptr addrspace(1) %buffer, i16 0, {{i32 -1|i64 4294967295}}, i32 131072)
; CHECK-NEXT: buffer.load.v4f32(ptr addrspace(8) align 32 [[D]], i32 0, i32 0, i32 0), !invariant.load
; CHECK-NEXT: buffer.load.v4f32(ptr addrspace(8) align 16 [[D]], i32 16, i32 0, i32 0), !invariant.load
  %wide = load <8 x float>, ptr addrspace(1) %buffer, !invariant.load !{}
; CHECK: buffer.store.v4f32({{.*}}[[D]], i32 64, i32 0, i32 0)
; CHECK: buffer.store.v4f32({{.*}}[[D]], i32 80, i32 0, i32 0)
  %p = getelementptr i8, ptr addrspace(1) %buffer, i32 64
  store <8 x float> %wide, ptr addrspace(1) %p
; CHECK: buffer.store.i32(i32 0, {{.*}}[[D]], i32 64, i32 0, i32 -2147483648)
  store volatile <4 x i8> zeroinitializer, ptr addrspace(1) %p
; CHECK: buffer.store.v2i32({{.*}}[[D]], i32 64,
  store double 0.0, ptr addrspace(1) %p
; CHECK: store i1 true, ptr addrspace(1)
; REMARK: store not promoted: no buffer instruction can express it
  store i1 true, ptr addrspace(1) %p
  ret void
}
