; Volatile vector loads and stores on a local and through a constant GEP of a global.
; The values are those of plain accesses: each lane doubled, then incremented.

@in = global [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 16
@port = internal global [2 x <4 x i32>] zeroinitializer

define void @pass(ptr %out, ptr %in) noinline {
  %t = alloca <4 x i32>
  %v = load volatile <4 x i32>, ptr %in
  %d = add <4 x i32> %v, %v
  store volatile <4 x i32> %d, ptr %t
  %e = load volatile <4 x i32>, ptr %t
  store volatile <4 x i32> %e, ptr getelementptr inbounds (<4 x i32>, ptr @port, i32 1)
  %f = load volatile <4 x i32>, ptr getelementptr inbounds (i8, ptr @port, i32 16)
  %r = add <4 x i32> %f, <i32 1, i32 1, i32 1, i32 1>
  store <4 x i32> %r, ptr %out
  ret void
}

@want1 = private constant [4 x i32] [i32 3, i32 5, i32 7, i32 9]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @pass(ptr %out, ptr @in)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 16)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  ret i32 %s1
}
