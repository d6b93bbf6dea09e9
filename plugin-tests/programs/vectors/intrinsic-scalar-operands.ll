; powi, ctlz, abs, is.fpclass and smul.fix keep one scalar operand for all lanes; fptosi.sat,
; ldexp and scmp are overloaded on two types. Each lane matches the scalar intrinsic.

@ints = global [2 x i32] [i32 -8, i32 0], align 16
@reals = global [2 x float] [float -3.0, float 512.0], align 16

define void @power(ptr %out, ptr %in, i32 %n) noinline {
  %v = load <2 x float>, ptr %in
  %p = call <2 x float> @llvm.powi.v2f32.i32(<2 x float> %v, i32 %n)
  %r = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> %p, <2 x i32> <i32 1, i32 -10>)
  store <2 x float> %r, ptr %out
  ret void
}

define void @bits(ptr %out, ptr %in) noinline {
  %v = load <2 x i32>, ptr %in
  %a = call <2 x i32> @llvm.abs.v2i32(<2 x i32> %v, i1 false)
  %z = call <2 x i32> @llvm.ctlz.v2i32(<2 x i32> %a, i1 false)
  %m = call <2 x i32> @llvm.smul.fix.v2i32(<2 x i32> %z, <2 x i32> <i32 6, i32 6>, i32 2)
  store <2 x i32> %m, ptr %out
  ret void
}

define void @classify(ptr %out, ptr %in) noinline {
  %v = load <2 x float>, ptr %in
  %negative = call <2 x i1> @llvm.is.fpclass.v2f32(<2 x float> %v, i32 8)
  %sat = call <2 x i8> @llvm.fptosi.sat.v2i8.v2f32(<2 x float> %v)
  %wide = sext <2 x i8> %sat to <2 x i32>
  %sign = call <2 x i8> @llvm.scmp.v2i8.v2i32(<2 x i32> %wide, <2 x i32> zeroinitializer)
  %r = select <2 x i1> %negative, <2 x i8> %sign, <2 x i8> %sat
  store <2 x i8> %r, ptr %out
  ret void
}

@want1 = private constant [2 x float] [float 18.0, float 256.0]
@want2 = private constant [2 x i32] [i32 42, i32 48]
@want3 = private constant [2 x i8] [i8 -1, i8 127]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @power(ptr %out, ptr @reals, i32 2)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 8)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  call void @bits(ptr %out, ptr @ints)
  %r2 = call i32 @memcmp(ptr %out, ptr @want2, i64 8)
  %ok2 = icmp eq i32 %r2, 0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  call void @classify(ptr %out, ptr @reals)
  %r3 = call i32 @memcmp(ptr %out, ptr @want3, i64 2)
  %ok3 = icmp eq i32 %r3, 0
  %s3 = select i1 %ok3, i32 %s2, i32 3
  ret i32 %s3
}
