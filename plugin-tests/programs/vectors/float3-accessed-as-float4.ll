; A <3 x float> slot is read and written as <4 x float>, touching its padding but not its
; neighbour; a true <3 x float> store into packed floats leaves the fourth float alone.

@pts = internal global [3 x <3 x float>] [<3 x float> <float 1.0, float 2.0, float 3.0>, <3 x float> <float 4.0, float 5.0, float 6.0>, <3 x float> <float 7.0, float 8.0, float 9.0>]

define float @get(i32 %i, i32 %j) noinline {
  %row = getelementptr inbounds [3 x <3 x float>], ptr @pts, i32 0, i32 %i
  %v = load <3 x float>, ptr %row
  %e = extractelement <3 x float> %v, i32 %j
  ret float %e
}

@in = global [4 x float] [float 1.0, float 2.0, float 3.0, float 4.0], align 16

define void @double_slot(i32 %i) noinline {
  %p = getelementptr inbounds [3 x <3 x float>], ptr @pts, i32 0, i32 %i
  %wide = load <4 x float>, ptr %p
  %v = shufflevector <4 x float> %wide, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %d = fadd <3 x float> %v, %v
  %back = shufflevector <3 x float> %d, <3 x float> <float -1.0, float -1.0, float -1.0>, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x float> %back, ptr %p
  ret void
}

define void @packed(ptr %out, ptr %in) noinline {
  %all = load <4 x float>, ptr %in
  store <4 x float> %all, ptr %out
  %v = load <3 x float>, ptr %in
  %n = fneg <3 x float> %v
  store <3 x float> %n, ptr %out
  ret void
}

@want4 = private constant [4 x float] [float -1.0, float -2.0, float -3.0, float 4.0]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @double_slot(i32 1)
  %r1 = call float @get(i32 1, i32 2)
  %ok1 = fcmp oeq float %r1, 12.0
  %s1 = select i1 %ok1, i32 0, i32 1
  %r2 = call float @get(i32 2, i32 0)
  %ok2 = fcmp oeq float %r2, 7.0
  %s2 = select i1 %ok2, i32 %s1, i32 2
  call void @double_slot(i32 2)
  %r3 = call float @get(i32 2, i32 2)
  %ok3 = fcmp oeq float %r3, 18.0
  %s3 = select i1 %ok3, i32 %s2, i32 3
  call void @packed(ptr %out, ptr @in)
  %r4 = call i32 @memcmp(ptr %out, ptr @want4, i64 16)
  %ok4 = icmp eq i32 %r4, 0
  %s4 = select i1 %ok4, i32 %s3, i32 4
  ret i32 %s4
}
