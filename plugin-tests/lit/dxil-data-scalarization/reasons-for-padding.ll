; Storage whose bytes could be seen to move keeps its offsets, size and alignment, and a remark says
; why.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s
; RUN: %remarks dxil-data-scalarization %s | FileCheck %s --check-prefix=REMARK

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @exported = global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'exported' is padded, not packed: another module can see its layout
@exported = global [2 x <3 x float>] zeroinitializer

; CHECK: @placed = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'placed' is padded, not packed: another module can see its layout
@placed = internal global [2 x <3 x float>] zeroinitializer, section "data"

; CHECK: @passed = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'passed' is padded, not packed: its address escapes
@passed = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @stored = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'stored' is padded, not packed: its address escapes
@stored = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @used = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'used' is padded, not packed: its address escapes
@used = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @indexed = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'indexed' is padded, not packed: an offset computed at run time may reach its padding
@indexed = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @compared = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'compared' is padded, not packed: an offset computed at run time may reach its padding
@compared = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @merged = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'merged' is padded, not packed: a pointer into it meets one into storage of another layout
@merged = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @straddled = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'straddled' is padded, not packed: an access that cannot be split covers padding
@straddled = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @volatile = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'volatile' is padded, not packed: an access that cannot be split covers padding
@volatile = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @filled = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'filled' is padded, not packed: a copy or fill is volatile
@filled = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @volatile_fill = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'volatile_fill' is padded, not packed: a copy or fill is volatile
@volatile_fill = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @shifted = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'shifted' is padded, not packed: a copy or fill is volatile
@shifted = internal global [2 x <3 x float>] zeroinitializer

; CHECK: @stash = internal global [2 x [4 x float]] {{.*}} align 16
; REMARK-DAG: 'stash' is padded, not packed: its padding is both written and read
@stash = internal global [2 x <3 x float>] zeroinitializer

@wide = internal global [200 x <3 x float>] zeroinitializer
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"
; REMARK-DAG: 'wide' is padded, not packed: a copy or fill is volatile, of unknown extent, or in too many pieces
define i1 @f(ptr %outside, i32 %n, i1 %c) {
  call void @take(ptr @passed)
  store ptr @stored, ptr %outside
  %byte = getelementptr i8, ptr @indexed, i32 %n
  store i8 1, ptr %byte
  %either = select i1 %c, ptr @merged, ptr %outside
  store float 1.0, ptr %either
  store i64 1, ptr getelementptr (i8, ptr @straddled, i32 8)
  store volatile <4 x float> zeroinitializer, ptr @volatile
  call void @llvm.memset.p0.i32(ptr @filled, i8 0, i32 %n, i1 false)
  call void @llvm.memset.p0.i32(ptr @volatile_fill, i8 0, i32 32, i1 true)
  call void @llvm.memmove.p0.p0.i32(ptr @shifted, ptr getelementptr (i8, ptr @shifted, i32 4), i32 20, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr @wide, ptr %outside, i32 3200, i1 false)
  store i32 %n, ptr getelementptr (i8, ptr @stash, i32 12)
  %stashed = load i32, ptr getelementptr (i8, ptr @stash, i32 12)
  %row = getelementptr <3 x float>, ptr @compared, i32 %stashed
  %same = icmp eq ptr %row, getelementptr (i8, ptr @compared, i32 12)
  ret i1 %same
}

declare void @take(ptr)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
