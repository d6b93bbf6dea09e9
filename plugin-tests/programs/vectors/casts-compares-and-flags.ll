; Lane-wise casts, signed and unsigned division, shifts and NaN-aware compares with IR flags.
; Each lane gets what the scalar instruction would give.

@in = global [3 x i32] [i32 -7, i32 9, i32 300], align 16
@reals = global [3 x float] [float 1.5, float 0x7FF8000000000000, float -2.75], align 16

define void @ints(ptr %out, ptr %in) noinline {
  %v = load <3 x i32>, ptr %in
  %q = sdiv <3 x i32> %v, <i32 2, i32 -4, i32 1>
  %b = trunc <3 x i32> %q to <3 x i8>
  %u = urem <3 x i8> %b, <i8 100, i8 100, i8 100>
  %z = zext nneg <3 x i8> %u to <3 x i32>
  %r = shl nuw nsw <3 x i32> %z, <i32 0, i32 1, i32 2>
  store <3 x i32> %r, ptr %out
  ret void
}

define void @floats(ptr %out, ptr %in) noinline {
  %v = load <3 x float>, ptr %in
  %nan = fcmp uno <3 x float> %v, zeroinitializer
  %clean = select <3 x i1> %nan, <3 x float> <float 8.0, float 8.0, float 8.0>, <3 x float> %v
  %d = fpext <3 x float> %clean to <3 x double>
  %m = fmul nnan ninf <3 x double> %d, <double 2.0, double 2.0, double 2.0>
  %r = fptosi <3 x double> %m to <3 x i32>
  store <3 x i32> %r, ptr %out
  ret void
}

@want1 = private constant [3 x i32] [i32 53, i32 108, i32 176]
@want2 = private constant [3 x i32] [i32 3, i32 16, i32 -5]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @ints(ptr %out, ptr @in)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 12)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  call void @floats(ptr %out, ptr @reals)
  %r2 = call i32 @memcmp(ptr %out, ptr @want2, i64 12)
  %ok2 = icmp eq i32 %r2, 0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  ret i32 %s2
}
