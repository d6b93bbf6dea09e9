; Run-time read and write of one lane of a comparison result.
; Flipping lane i of (false, false, true, true) changes that lane only.

@in = global [4 x i32] [i32 10, i32 20, i32 30, i32 40], align 16

define void @flip(ptr %out, ptr %in, i32 %i) noinline {
  %v = load <4 x i32>, ptr %in
  %m = icmp sgt <4 x i32> %v, <i32 25, i32 25, i32 25, i32 25>
  %b = extractelement <4 x i1> %m, i32 %i
  %n = xor i1 %b, true
  %w = insertelement <4 x i1> %m, i1 %n, i32 %i
  %r = zext <4 x i1> %w to <4 x i32>
  store <4 x i32> %r, ptr %out
  ret void
}

@want1 = private constant [4 x i32] [i32 0, i32 1, i32 1, i32 1]
@want2 = private constant [4 x i32] [i32 0, i32 0, i32 0, i32 1]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @flip(ptr %out, ptr @in, i32 1)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 16)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  call void @flip(ptr %out, ptr @in, i32 2)
  %r2 = call i32 @memcmp(ptr %out, ptr @want2, i64 16)
  %ok2 = icmp eq i32 %r2, 0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  ret i32 %s2
}
