; A masked access touches only the lanes that are on, behind a branch where that is not known.
;
; RUN: %lower dxil-scalarizer %s | FileCheck %s --implicit-check-not=llvm.masked

define <2 x i32> @load(ptr %p, <2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@load(
; CHECK-COUNT-2: freeze i1
; CHECK: [[SECOND:%.*]] = getelementptr i8, ptr %p, i32 4
; CHECK: br i1
; CHECK: [[FIRST:%.*]] = load i32, ptr %p, align 8
; CHECK: %r.i0 = phi i32 [ [[FIRST]], {{.*}} ], [ 5, {{.*}} ]
; CHECK: br i1
; CHECK: [[LOADED:%.*]] = load i32, ptr [[SECOND]], align 4
; CHECK: %r.i1 = phi i32 [ [[LOADED]], {{.*}} ], [ 6, {{.*}} ]
  %r = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, i32 8, <2 x i1> %m, <2 x i32> <i32 5, i32 6>)
  ret <2 x i32> %r
}

define void @store(ptr %p) {
; CHECK-LABEL: define {{.*}}@store(
; CHECK-NOT: br
; CHECK: store i32 5, ptr %p, align 16
; CHECK-NEXT: store i32 7, ptr {{.*}}, align 8
; CHECK-NEXT: ret void
  call void @llvm.masked.store.v3i32.p0(<3 x i32> <i32 5, i32 6, i32 7>, ptr %p, i32 16, <3 x i1> <i1 1, i1 0, i1 1>)
  ret void
}

define void @gather_and_scatter(<2 x ptr> %p, <2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@gather_and_scatter(
; CHECK-COUNT-2: load i32, ptr {{.*}}, align 2
; CHECK: br i1
; CHECK: store i32 %v.i0, ptr {{.*}}, align 4
; CHECK: br i1
; CHECK: store i32 %v.i1, ptr {{.*}}, align 4
  %v = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %p, i32 2, <2 x i1> <i1 1, i1 1>, <2 x i32> poison)
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> %p, i32 4, <2 x i1> %m)
  ret void
}

define void @expand_and_compress(ptr %p, ptr %q, <2 x i1> %m) {
; CHECK-LABEL: define {{.*}}@expand_and_compress(
; CHECK: [[TAKEN:%.*]] = zext i1 {{.*}} to i32
; CHECK-NEXT: [[FROM:%.*]] = getelementptr i32, ptr %p, i32 [[TAKEN]]
; CHECK: load i32, ptr %p, align 1
; CHECK: load i32, ptr [[FROM]], align 1
; CHECK: [[TO:%.*]] = getelementptr i32, ptr %q, i32
; CHECK: store i32 %v.i0, ptr %q
; CHECK: store i32 %v.i1, ptr [[TO]]
  %v = call <2 x i32> @llvm.masked.expandload.v2i32(ptr %p, <2 x i1> %m, <2 x i32> zeroinitializer)
  call void @llvm.masked.compressstore.v2i32(<2 x i32> %v, ptr %q, <2 x i1> %m)
  ret void
}

declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.store.v3i32.p0(<3 x i32>, ptr, i32, <3 x i1>)
declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i32>)
declare void @llvm.masked.scatter.v2i32.v2p0(<2 x i32>, <2 x ptr>, i32, <2 x i1>)
declare <2 x i32> @llvm.masked.expandload.v2i32(ptr, <2 x i1>, <2 x i32>)
declare void @llvm.masked.compressstore.v2i32(<2 x i32>, ptr, <2 x i1>)
