; Bitcasts that split lanes, merge lanes, and regroup them at widths that do not divide
; (3 x i16 to 2 x i24). Lane 0 holds the lowest bits (little-endian).

@in = global [4 x i16] [i16 513, i16 1027, i16 1541, i16 2055], align 16
@reals = global [2 x double] [double 1.0, double -2.0], align 16

define void @split(ptr %out, ptr %in) noinline {
  %v = load <2 x double>, ptr %in
  %w = bitcast <2 x double> %v to <4 x i32>
  %r = shufflevector <4 x i32> %w, <4 x i32> poison, <2 x i32> <i32 3, i32 1>
  store <2 x i32> %r, ptr %out
  ret void
}

define void @merge(ptr %out, ptr %in) noinline {
  %v = load <4 x i16>, ptr %in
  %w = bitcast <4 x i16> %v to <2 x i32>
  %r = lshr <2 x i32> %w, <i32 8, i32 8>
  store <2 x i32> %r, ptr %out
  ret void
}

define void @regroup(ptr %out, ptr %in) noinline {
  %v = load <3 x i16>, ptr %in
  %w = bitcast <3 x i16> %v to <2 x i24>
  %r = zext <2 x i24> %w to <2 x i32>
  store <2 x i32> %r, ptr %out
  ret void
}

@want1 = private constant [2 x i32] [i32 -1073741824, i32 1072693248]
@want2 = private constant [2 x i32] [i32 262914, i32 526086]
@want3 = private constant [2 x i32] [i32 197121, i32 394500]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @split(ptr %out, ptr @reals)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 8)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  call void @merge(ptr %out, ptr @in)
  %r2 = call i32 @memcmp(ptr %out, ptr @want2, i64 8)
  %ok2 = icmp eq i32 %r2, 0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  call void @regroup(ptr %out, ptr @in)
  %r3 = call i32 @memcmp(ptr %out, ptr @want3, i64 8)
  %ok3 = icmp eq i32 %r3, 0
  %s3 = select i1 %ok3, i32 %s2, i32 3
  ret i32 %s3
}
