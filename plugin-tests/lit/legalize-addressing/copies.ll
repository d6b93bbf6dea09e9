; A copy moves each member as its own type, and a vector whole if the target has it.
;
; RUN: %lower legalize-addressing %s | FileCheck %s --implicit-check-not=@llvm.mem

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

%item = type { i32, <2 x float> }

@items = internal addrspace(3) global [8 x %item] undef
@words = internal addrspace(3) global [8 x i32] undef

; Nothing is kept in the padding, so it is left out.
define void @struct_with_padding(i32 %i) {
; CHECK-LABEL: define {{.*}}@struct_with_padding(
; CHECK: @items, i32 0, i32 %i, i32 0
; CHECK-NEXT: load i32
; CHECK-NEXT: @items, i32 0, i32 %i, i32 1
; CHECK-NEXT: load <2 x float>
; CHECK-NOT: load
; CHECK: store i32
; CHECK: store <2 x float>
; CHECK-NEXT: ret void
  %local = alloca %item
  %from = getelementptr %item, ptr addrspace(3) @items, i32 %i
  call void @llvm.memcpy.p0.p3.i32(ptr align 8 %local, ptr addrspace(3) align 8 %from, i32 16, i1 false)
  ret void
}

; The loop runs once for each element, and not at all for none.
define void @length_at_run_time(i32 %count) {
; CHECK-LABEL: define {{.*}}@length_at_run_time(
; CHECK: [[COUNT:%.*]] = lshr i32 %bytes, 2
; CHECK-NEXT: icmp ne i32 [[COUNT]], 0
; CHECK: [[I:%.*]] = phi i32
; CHECK-NEXT: @words, i32 0, i32 [[I]]
; CHECK-NEXT: load i32
; CHECK-NEXT: %local, i32 0, i32 [[I]]
; CHECK-NEXT: store i32
; CHECK: icmp ult i32 {{.*}}, [[COUNT]]
  %local = alloca [8 x i32]
  %bytes = shl i32 %count, 2
  call void @llvm.memcpy.p0.p3.i32(ptr align 4 %local, ptr addrspace(3) align 4 @words, i32 %bytes, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p3.i32(ptr, ptr addrspace(3), i32, i1)
