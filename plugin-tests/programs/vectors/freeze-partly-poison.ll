; freeze of a vector with one defined lane and one made poison by an oversized shift. The first
; is kept and the other becomes one fixed value, so two copies of it cancel to zero.

@amounts = global [2 x i32] [i32 1, i32 40], align 16

define void @f(ptr %out, ptr %amounts) noinline {
  %by = load <2 x i32>, ptr %amounts
  %v = shl <2 x i32> <i32 3, i32 3>, %by
  %f = freeze <2 x i32> %v
  %other = shufflevector <2 x i32> %f, <2 x i32> zeroinitializer, <2 x i32> <i32 2, i32 1>
  %r = xor <2 x i32> %f, %other
  store <2 x i32> %r, ptr %out
  ret void
}

@want1 = private constant [2 x i32] [i32 6, i32 0]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @f(ptr %out, ptr @amounts)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 8)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  ret i32 %s1
}
