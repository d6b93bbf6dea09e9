; <N x i1> is bit-packed in memory, lane 0 in the lowest bit, and an array of <8 x i1> has one
; byte per element. Storing one touches only its own byte.

@in = global [8 x i32] [i32 5, i32 0, i32 0, i32 7, i32 0, i32 0, i32 1, i32 0], align 16
@flags = internal global [3 x <8 x i1>] [<8 x i1> <i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true>, <8 x i1> zeroinitializer, <8 x i1> <i1 0, i1 1, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0>]

define void @record(ptr %in, i32 %i) noinline {
  %v = load <8 x i32>, ptr %in, align 4
  %m = icmp ne <8 x i32> %v, zeroinitializer
  %p = getelementptr inbounds <8 x i1>, ptr @flags, i32 %i
  store <8 x i1> %m, ptr %p
  ret void
}

define i8 @byte(i32 %i) noinline {
  %p = getelementptr inbounds i8, ptr @flags, i32 %i
  %x = load i8, ptr %p
  ret i8 %x
}

define void @round_trip(ptr %out, ptr %in) noinline {
  %t = alloca <3 x i1>
  %v = load <3 x i32>, ptr %in
  %m = icmp eq <3 x i32> %v, zeroinitializer
  store <3 x i1> %m, ptr %t
  %back = load <3 x i1>, ptr %t
  %r = sext <3 x i1> %back to <3 x i32>
  store <3 x i32> %r, ptr %out
  ret void
}

@want4 = private constant [3 x i32] [i32 0, i32 -1, i32 -1]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @record(ptr @in, i32 1)
  %r1 = call i8 @byte(i32 0)
  %ok1 = icmp eq i8 %r1, -1
  %s1 = select i1 %ok1, i32 0, i32 1
  %r2 = call i8 @byte(i32 1)
  %ok2 = icmp eq i8 %r2, 73
  %s2 = select i1 %ok2, i32 %s1, i32 2
  %r3 = call i8 @byte(i32 2)
  %ok3 = icmp eq i8 %r3, 6
  %s3 = select i1 %ok3, i32 %s2, i32 3
  call void @round_trip(ptr %out, ptr @in)
  %r4 = call i32 @memcmp(ptr %out, ptr @want4, i64 12)
  %ok4 = icmp eq i32 %r4, 0
  %s4 = select i1 %ok4, i32 %s3, i32 4
  ret i32 %s4
}
