; A select of vectors with one scalar condition, then one with a condition per lane.
; The scalar condition picks the whole vector.

@in = global [4 x i32] [i32 10, i32 20, i32 30, i32 40], align 16

define void @f(ptr %out, ptr %in, i1 %c) noinline {
  %v = load <4 x i32>, ptr %in
  %whole = select i1 %c, <4 x i32> %v, <4 x i32> <i32 40, i32 3, i32 2, i32 50>
  %big = icmp ugt <4 x i32> %whole, <i32 25, i32 25, i32 25, i32 25>
  %r = select <4 x i1> %big, <4 x i32> <i32 25, i32 25, i32 25, i32 25>, <4 x i32> %whole
  store <4 x i32> %r, ptr %out
  ret void
}

@want1 = private constant [4 x i32] [i32 10, i32 20, i32 25, i32 25]
@want2 = private constant [4 x i32] [i32 25, i32 3, i32 2, i32 25]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @f(ptr %out, ptr @in, i1 true)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 16)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  call void @f(ptr %out, ptr @in, i1 false)
  %r2 = call i32 @memcmp(ptr %out, ptr @want2, i64 16)
  %ok2 = icmp eq i32 %r2, 0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  ret i32 %s2
}
