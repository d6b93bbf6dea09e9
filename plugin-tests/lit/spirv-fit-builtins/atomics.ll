; A CPU driver cannot show a wrong scope or order, so each is checked here. Scope 1 is the device, 2 the
; work-group and 3 the sub-group. In the semantics, 2 is acquire, 4 release, 8 both, 16 sequential,
; 256 local memory and 512 global memory.
;
; RUN: %lower spirv-fit-builtins %s -mtriple=spirv64 | FileCheck %s
; RUN: %unchanged spirv-fit-builtins %s -mtriple=spir64
; RUN: %unchanged spirv-fit-builtins %s -mtriple=spirv-unknown-vulkan1.3-compute

; CHECK-LABEL: @opencl_1(
define spir_kernel void @opencl_1(ptr addrspace(1) %p, ptr addrspace(3) %q) {
; CHECK-NEXT: %a = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 1)
  %a = call spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %p)
; CHECK-NEXT: %b = call spir_func i32 @_Z18__spirv_AtomicSMinPU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 %a)
  %b = call spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %p, i32 %a)
; CHECK-NEXT: call spir_func i64 @_Z18__spirv_AtomicUMaxPU3AS3liil(ptr addrspace(3) %q, i32 1, i32 0, i64 7)
  %c = call spir_func i64 @_Z8atom_maxPU3AS3Vmm(ptr addrspace(3) %q, i64 7)
; CHECK-NEXT: @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %p, i32 1, i32 0, i32 0, i32 %b, i32 %a)
  %d = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %p, i32 %a, i32 %b)
  ret void
}

; CHECK-LABEL: @opencl_2(
define i1 @opencl_2(ptr addrspace(4) %p, ptr addrspace(1) %global, ptr addrspace(4) %expected, float %x) {
; CHECK-NEXT: @_Z18__spirv_AtomicIAddPU3AS4iiii(ptr addrspace(4) %p, i32 1, i32 784, i32 5)
  %a = call spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4) %p, i32 5)
; CHECK-NEXT: @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1) %global, i32 2, i32 514)
  %b = call spir_func i32 @_Z20atomic_load_explicitPU3AS1VU7_Atomici12memory_order12memory_scope(ptr addrspace(1) %global, i32 2, i32 1)
; CHECK-NEXT: [[NEGATED:%.*]] = fneg float %x
; CHECK-NEXT: @_Z21__spirv_AtomicFAddEXTPU3AS4fiif(ptr addrspace(4) %p, i32 1, i32 784, float [[NEGATED]])
  %c = call spir_func float @_Z16atomic_fetch_subPU3AS4VU7_Atomicff(ptr addrspace(4) %p, float %x)
; The expected value is written only on failure, since other threads may be reading it.
; CHECK-NEXT: [[OLD:%.*]] = load i32, ptr addrspace(4) %expected
; CHECK-NEXT: [[FOUND:%.*]] = call {{.*}}AtomicCompareExchangePU3AS4iiiiii(ptr addrspace(4) %p, i32 1, i32 784, i32 784, i32 %b, i32 [[OLD]])
; CHECK-NEXT: [[DIFFERS:%.*]] = icmp ne i32 [[OLD]], [[FOUND]]
; CHECK-NEXT: br i1 [[DIFFERS]]
; CHECK: store i32 [[FOUND]], ptr addrspace(4) %expected
  %d = call spir_func i1 @_Z28atomic_compare_exchange_weakPU3AS4VU7_AtomiciPU3AS4ii(ptr addrspace(4) %p, ptr addrspace(4) %expected, i32 %b)
  ret i1 %d
}

; The back end would make these plain. No other thread sees private memory.
; CHECK-LABEL: @moves(
define void @moves(ptr addrspace(1) %p, ptr %private) {
; CHECK-NEXT: %a = call spir_func float @_Z18__spirv_AtomicLoadPU3AS1fii(ptr addrspace(1) %p, i32 0, i32 514)
  %a = load atomic float, ptr addrspace(1) %p acquire, align 4
; CHECK-NEXT: @_Z19__spirv_AtomicStorePU3AS1liil(ptr addrspace(1) %p, i32 1, i32 0, i64 7)
  store atomic i64 7, ptr addrspace(1) %p syncscope("device") monotonic, align 8
; CHECK-NEXT: store atomic i32 1
  store atomic i32 1, ptr %private release, align 4
  ret void
}

; CHECK-LABEL: @fences(
define void @fences(i32 %flags) {
; CHECK-NEXT: @_Z21__spirv_MemoryBarrierii(i32 2, i32 520)
  call spir_func void @_Z9mem_fencej(i32 2)
; CHECK-NEXT: @_Z21__spirv_MemoryBarrierii(i32 2, i32 258)
  call spir_func void @_Z14read_mem_fencej(i32 1)
; CHECK-NEXT: @_Z21__spirv_MemoryBarrierii(i32 0, i32 2052)
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 4, i32 3, i32 3)
; CHECK-NEXT: @_Z22__spirv_ControlBarrieriii(i32 2, i32 1, i32 528)
  call spir_func void @_Z18work_group_barrierj12memory_scope(i32 2, i32 2)
; CHECK-NEXT: @_Z22__spirv_ControlBarrieriii(i32 3, i32 3, i32 272)
  call spir_func void @_Z17sub_group_barrierj(i32 1)
; CHECK-NEXT: @_Z7barrierj(i32 1)
  call spir_func void @_Z7barrierj(i32 1)
; CHECK-NEXT: and i32 %flags, 3
; CHECK: @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 %
  call spir_func void @_Z7barrierj(i32 %flags)
  ret void
}

; These do not have the types of the builtins, and the last needs an extension.
; CHECK-LABEL: @kept(
define void @kept(ptr %p) {
; CHECK-NEXT: @_Z10atomic_addPss
  call i16 @_Z10atomic_addPss(ptr %p, i16 1)
; CHECK-NEXT: @_Z10atomic_subii
  call i32 @_Z10atomic_subii(i32 1, i32 1)
; CHECK-NEXT: @_Z9mem_fencef
  call void @_Z9mem_fencef(float 1.0)
; CHECK-NEXT: @_Z16atomic_fetch_minPVU7_Atomicff
  call float @_Z16atomic_fetch_minPVU7_Atomicff(ptr %p, float 1.0)
  ret void
}

; CHECK-NOT: declare {{.*}}atomic_inc
; CHECK: declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii({{.*}}) [[EFFECTS:#[0-9]+]]
; CHECK: attributes [[EFFECTS]] = { convergent nounwind }
declare spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))
declare spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1), i32)
declare spir_func i64 @_Z8atom_maxPU3AS3Vmm(ptr addrspace(3), i64)
declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32)
declare spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4), i32)
declare spir_func i32 @_Z20atomic_load_explicitPU3AS1VU7_Atomici12memory_order12memory_scope(ptr addrspace(1), i32, i32)
declare spir_func float @_Z16atomic_fetch_subPU3AS4VU7_Atomicff(ptr addrspace(4), float)
declare spir_func i1 @_Z28atomic_compare_exchange_weakPU3AS4VU7_AtomiciPU3AS4ii(ptr addrspace(4), ptr addrspace(4), i32)
declare spir_func void @_Z9mem_fencej(i32)
declare spir_func void @_Z14read_mem_fencej(i32)
declare spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32)
declare spir_func void @_Z18work_group_barrierj12memory_scope(i32, i32)
declare spir_func void @_Z17sub_group_barrierj(i32)
declare spir_func void @_Z7barrierj(i32)
declare i16 @_Z10atomic_addPss(ptr, i16)
declare i32 @_Z10atomic_subii(i32, i32)
declare void @_Z9mem_fencef(float)
declare float @_Z16atomic_fetch_minPVU7_Atomicff(ptr, float)
