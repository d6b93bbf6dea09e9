; What needs other threads becomes one call for each lane, in the same place, of the function that
; DXC has for a scalar.
;
; RUN: %lower dxc-import %s | FileCheck %s
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s | FileCheck %s

target triple = "dxil-ms-dx"

%class.matrix.int.2.1 = type { [2 x <1 x i32>] }
%class.matrix.bool.2.1 = type { [2 x <1 x i1>] }

define <2 x float> @derivative(<2 x float> %v, i1 %c) {
; CHECK-LABEL: define {{.*}}@derivative(
; CHECK: then:
; CHECK-COUNT-2: call float @"dx.hl.op.cvrn.float (i32, float)"(i32 125, float
; CHECK: else:
  br i1 %c, label %then, label %else
then:
  %r = call <2 x float> @"dx.hl.op.cvrn.<2 x float> (i32, <2 x float>)"(i32 125, <2 x float> %v)
  ret <2 x float> %r
else:
  ret <2 x float> %v
}

define %class.matrix.bool.2.1 @matrix(%class.matrix.int.2.1 %m, i32 %lane) {
; CHECK-LABEL: define {{.*}}@matrix(
; CHECK: [[FIRST:%.*]] = call i32 @"dx.hl.op..i32 (i32, i32, i32)"(i32 95, i32 %{{.*}}, i32 %lane)
; CHECK-NEXT: [[SECOND:%.*]] = call i32 @"dx.hl.op..i32 (i32, i32, i32)"(i32 95, i32 %{{.*}}, i32 %lane)
; CHECK-NEXT: call i1 @"dx.hl.op.wave.i1 (i32, i32)"(i32 70, i32 [[FIRST]])
; CHECK-NEXT: call i1 @"dx.hl.op.wave.i1 (i32, i32)"(i32 70, i32 [[SECOND]])
  %read = call %class.matrix.int.2.1 @dx.hl.op..read(i32 95, %class.matrix.int.2.1 %m, i32 %lane)
  %r = call %class.matrix.bool.2.1 @dx.hl.op.wave.equal(i32 70, %class.matrix.int.2.1 %read)
  ret %class.matrix.bool.2.1 %r
}

; A mask of threads is no data, and stays whole.
define <2 x i32> @masks(<2 x i32> %v) {
; CHECK-LABEL: define {{.*}}@masks(
; CHECK-COUNT-2: call <4 x i32> @"dx.hl.op.wave.<4 x i32> (i32, i32)"(i32 85, i32
; CHECK: and
; CHECK-COUNT-2: call i32 @"dx.hl.op.wave.i32 (i32, i32, <4 x i32>)"(i32 91, i32 %{{.*}}, <4 x i32> %mask
  %mask = call <4 x i32> @dx.hl.op.wave.match(i32 85, <2 x i32> %v)
  %r = call <2 x i32> @dx.hl.op.wave.prefix(i32 91, <2 x i32> %v, <4 x i32> %mask)
  ret <2 x i32> %r
}

define void @clip(<3 x float> %v) {
; CHECK-LABEL: define {{.*}}@clip(
; CHECK-COUNT-3: call void @"dx.hl.op..void (i32, float)"(i32 120, float
; CHECK-NEXT: ret void
  call void @dx.hl.op..clip(i32 120, <3 x float> %v)
  ret void
}

; CHECK: declare float @"dx.hl.op.cvrn.float (i32, float)"(i32, float) [[ATTRIBUTES:#[0-9]+]]
; CHECK: attributes [[ATTRIBUTES]] = { convergent
declare <2 x float> @"dx.hl.op.cvrn.<2 x float> (i32, <2 x float>)"(i32, <2 x float>) convergent
declare %class.matrix.int.2.1 @dx.hl.op..read(i32, %class.matrix.int.2.1, i32)
declare %class.matrix.bool.2.1 @dx.hl.op.wave.equal(i32, %class.matrix.int.2.1)
declare <4 x i32> @dx.hl.op.wave.match(i32, <2 x i32>)
declare <2 x i32> @dx.hl.op.wave.prefix(i32, <2 x i32>, <4 x i32>)
declare void @dx.hl.op..clip(i32, <3 x float>)
