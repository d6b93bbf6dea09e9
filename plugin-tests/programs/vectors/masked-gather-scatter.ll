; Gather skips a disabled lane whose address is wild; scatter writes lanes in order, so the last
; duplicate wins; expandload and compressstore use consecutive cells for the enabled lanes.

@in = global [4 x i32] [i32 10, i32 20, i32 30, i32 40], align 16
@which = global [4 x i32] [i32 3, i32 1000000000, i32 1, i32 3], align 16

define void @gather(ptr %out, ptr %in, ptr %which) noinline {
  %i = load <4 x i32>, ptr %which
  %m = icmp ult <4 x i32> %i, <i32 4, i32 4, i32 4, i32 4>
  %ps = getelementptr i32, ptr %in, <4 x i32> %i
  %v = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %ps, <4 x i1> %m, <4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>)
  store <4 x i32> %v, ptr %out
  ret void
}

define void @scatter(ptr %out, ptr %which) noinline {
  store <4 x i32> zeroinitializer, ptr %out
  %i = load <4 x i32>, ptr %which
  %m = icmp ult <4 x i32> %i, <i32 4, i32 4, i32 4, i32 4>
  %ps = getelementptr i32, ptr %out, <4 x i32> %i
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x ptr> align 4 %ps, <4 x i1> %m)
  ret void
}

define void @repack(ptr %out, ptr %in, ptr %which) noinline {
  store <4 x i32> zeroinitializer, ptr %out
  %i = load <4 x i32>, ptr %which
  %m = icmp ult <4 x i32> %i, <i32 4, i32 4, i32 4, i32 4>
  %v = call <4 x i32> @llvm.masked.expandload.v4i32(ptr %in, <4 x i1> %m, <4 x i32> zeroinitializer)
  %w = add <4 x i32> %v, <i32 0, i32 1, i32 2, i32 3>
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %w, ptr %out, <4 x i1> %m)
  ret void
}

@want1 = private constant [4 x i32] [i32 40, i32 -1, i32 20, i32 40]
@want2 = private constant [4 x i32] [i32 0, i32 7, i32 0, i32 8]
@want3 = private constant [4 x i32] [i32 10, i32 22, i32 33, i32 0]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @gather(ptr %out, ptr @in, ptr @which)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 16)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  call void @scatter(ptr %out, ptr @which)
  %r2 = call i32 @memcmp(ptr %out, ptr @want2, i64 16)
  %ok2 = icmp eq i32 %r2, 0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  call void @repack(ptr %out, ptr @in, ptr @which)
  %r3 = call i32 @memcmp(ptr %out, ptr @want3, i64 16)
  %ok3 = icmp eq i32 %r3, 0
  %s3 = select i1 %ok3, i32 %s2, i32 3
  ret i32 %s3
}
