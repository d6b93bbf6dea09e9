; Other uses of a mask's bits are computed in i32, since SPIR-V has no i4.
;
; RUN: %lower spirv-opall-lowering %s | FileCheck %s --implicit-check-not='{{ i4[ ,]}}'

target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

define i32 @count(<4 x i1> %m) {
; CHECK-LABEL: define {{.*}}@count(
; CHECK: select i1 {{.*}}, i32 8, i32 0
; CHECK: call i32 @llvm.ctpop.i32(
  %bits = bitcast <4 x i1> %m to i4
  %n = call i4 @llvm.ctpop.i4(i4 %bits)
  %r = zext i4 %n to i32
  ret i32 %r
}

define void @counts_stop_at_the_width(<4 x i1> %m) {
; CHECK-LABEL: define {{.*}}@counts_stop_at_the_width(
; CHECK-DAG: [[STOPPED:%.*]] = or i32 {{.*}}, 16
; CHECK-DAG: {{(xor|firstbitlow.i32\().*}} [[STOPPED]]
; CHECK-DAG: sub i32 {{.*}}, 28
; CHECK-DAG: [[REVERSED:%.*]] = call i32 @llvm.bitreverse.i32(
; CHECK-DAG: lshr i32 [[REVERSED]], 28
  %bits = bitcast <4 x i1> %m to i4
  %t = call i4 @llvm.cttz.i4(i4 %bits, i1 false)
  %l = call i4 @llvm.ctlz.i4(i4 %t, i1 false)
  %b = call i4 @llvm.bitreverse.i4(i4 %l)
  %r = uitofp i4 %b to float
  call void @use(float %r)
  ret void
}

define i1 @wraps_and_keeps_its_sign(<4 x i1> %m) {
; CHECK-LABEL: define {{.*}}@wraps_and_keeps_its_sign(
; CHECK: [[SUM:%.*]] = add i32 {{.*}}, 3
; CHECK-NEXT: [[HIGH:%.*]] = shl i32 [[SUM]], 28
; CHECK-NEXT: [[SIGNED:%.*]] = ashr i32 [[HIGH]], 28
; CHECK-NEXT: %r = icmp slt i32 [[SIGNED]], -2
  %bits = bitcast <4 x i1> %m to i4
  %sum = add i4 %bits, 3
  %r = icmp slt i4 %sum, -2
  ret i1 %r
}

define <4 x i1> @phi_switch_and_back(<4 x i1> %m) {
; CHECK-LABEL: define {{.*}}@phi_switch_and_back(
; CHECK: switch i32
; CHECK-NEXT: i32 15, label
; CHECK: [[MERGED:%.*]] = phi i32
; CHECK: and i32 [[MERGED]], 8
entry:
  %bits = bitcast <4 x i1> %m to i4
  switch i4 %bits, label %join [ i4 -1, label %full ]
full:
  br label %join
join:
  %merged = phi i4 [ %bits, %entry ], [ 5, %full ]
  %r = bitcast i4 %merged to <4 x i1>
  ret <4 x i1> %r
}

declare i4 @llvm.ctpop.i4(i4)
declare i4 @llvm.cttz.i4(i4, i1)
declare i4 @llvm.ctlz.i4(i4, i1)
declare i4 @llvm.bitreverse.i4(i4)
declare void @use(float)
