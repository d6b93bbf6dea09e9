; Vector globals initialized with zero, undef, poison, a splat and a vector with one poison lane.
; Defined lanes keep their values; undefined ones are written before they are read.

@zero = internal global [2 x <2 x i32>] zeroinitializer
@unset = internal global <2 x i32> undef
@bad = internal global [2 x <2 x i32>] poison
@same = internal constant <2 x i32> <i32 7, i32 7>
@halves = internal constant [2 x <2 x float>] [<2 x float> <float 0.5, float 0.5>, <2 x float> <float -0.0, float -0.0>]
@holed = internal global <2 x i32> <i32 poison, i32 4>

define void @mix(ptr %out, i32 %i, i32 %x) noinline {
  %pz = getelementptr inbounds <2 x i32>, ptr @zero, i32 %i
  %z = load <2 x i32>, ptr %pz
  %s = load <2 x i32>, ptr @same
  store i32 %x, ptr @holed
  %h = load <2 x i32>, ptr @holed
  store <2 x i32> %h, ptr @unset
  %pb = getelementptr inbounds <2 x i32>, ptr @bad, i32 %i
  store <2 x i32> %s, ptr %pb
  %u = load <2 x i32>, ptr @unset
  %b = load <2 x i32>, ptr %pb
  %t = add <2 x i32> %z, %u
  %r = add <2 x i32> %t, %b
  store <2 x i32> %r, ptr %out
  ret void
}

define void @half(ptr %out, i32 %i) noinline {
  %p = getelementptr inbounds <2 x float>, ptr @halves, i32 %i
  %v = load <2 x float>, ptr %p
  store <2 x float> %v, ptr %out
  ret void
}

@want1 = private constant [2 x i32] [i32 27, i32 11]
@want2 = private constant [2 x float] [float 0.5, float 0.5]
@want3 = private constant [2 x float] [float -0.0, float -0.0]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @mix(ptr %out, i32 1, i32 20)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 8)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  call void @half(ptr %out, i32 0)
  %r2 = call i32 @memcmp(ptr %out, ptr @want2, i64 8)
  %ok2 = icmp eq i32 %r2, 0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  call void @half(ptr %out, i32 1)
  %r3 = call i32 @memcmp(ptr %out, ptr @want3, i64 8)
  %ok3 = icmp eq i32 %r3, 0
  %s3 = select i1 %ok3, i32 %s2, i32 3
  ret i32 %s3
}
