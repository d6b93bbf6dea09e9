; With split-lanes, a private array that is accessed by constant lanes becomes one array for each
; lane that is read.
;
; RUN: %lower 'dxil-data-scalarization<split-lanes>' %s | FileCheck %s --implicit-check-not=.i1
; RUN: %lower dxil-data-scalarization %s | FileCheck %s --check-prefix=OFF

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @table.i0 = internal constant [2 x i32] [i32 1, i32 4]
; CHECK-NEXT: @table.i2 = internal constant [2 x i32] [i32 3, i32 6]
; OFF: @table = internal constant [2 x [3 x i32]]
@table = internal constant [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>]
; CHECK-NEXT: @shared = internal addrspace(3) global [2 x [3 x i32]]
@shared = internal addrspace(3) global [2 x <3 x i32>] undef
; CHECK-NEXT: @visible = global [2 x [3 x i32]]
@visible = global [2 x <3 x i32>] zeroinitializer
; CHECK-NEXT: @any_lane = internal global [2 x [3 x i32]]
@any_lane = internal global [2 x <3 x i32>] zeroinitializer

define i32 @global(i32 %i) {
; CHECK-LABEL: define {{.*}}@global(
; CHECK-DAG: getelementptr [2 x i32], ptr @table.i0, i32 0, i32 %i
; CHECK-DAG: getelementptr [2 x i32], ptr @table.i2, i32 0, i32 %i
  %p = getelementptr [2 x <3 x i32>], ptr @table, i32 0, i32 %i
  %v = load <3 x i32>, ptr %p
  %x = extractelement <3 x i32> %v, i32 0
  %z = extractelement <3 x i32> %v, i32 2
  %q = getelementptr [2 x <3 x i32>], ptr @any_lane, i32 0, i32 1, i32 %x
  store i32 %z, ptr %q
  %r = load i32, ptr addrspace(3) @shared
  ret i32 %r
}

define i32 @local(i32 %i) {
; CHECK-LABEL: define {{.*}}@local(
; CHECK-NEXT: %s.i2 = alloca [4 x i32]
; CHECK-NEXT: @llvm.lifetime.start.p0({{.*}}ptr %s.i2)
; CHECK-NEXT: store i32 3, ptr %s.i2
; CHECK-NOT: store
; CHECK: load i32
  %s = alloca [4 x <3 x i32>]
  call void @llvm.lifetime.start.p0(i64 48, ptr %s)
  store <3 x i32> <i32 1, i32 2, i32 3>, ptr %s
  %p = getelementptr [4 x <3 x i32>], ptr %s, i32 0, i32 %i, i32 2
  %r = load i32, ptr %p
  ret i32 %r
}

declare void @llvm.lifetime.start.p0(i64, ptr)
