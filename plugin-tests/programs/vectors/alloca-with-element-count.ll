; Vector allocas with a constant and a run-time element count, one with lifetime markers.
; Each keeps its full size, so filling one never overwrites the other.

define void @two(ptr %out, i32 %n) noinline {
entry:
  %a = alloca <4 x i32>, i32 8
  %b = alloca <4 x i32>, i32 %n
  call void @llvm.lifetime.start.p0(ptr %a)
  br label %fill
fill:
  %i = phi i32 [ 0, %entry ], [ %i1, %fill ]
  %va = insertelement <4 x i32> <i32 1, i32 1, i32 1, i32 1>, i32 %i, i32 0
  %vb = mul <4 x i32> %va, <i32 100, i32 100, i32 100, i32 100>
  %pa = getelementptr inbounds <4 x i32>, ptr %a, i32 %i
  %pb = getelementptr inbounds <4 x i32>, ptr %b, i32 %i
  store <4 x i32> %va, ptr %pa
  store <4 x i32> %vb, ptr %pb
  %i1 = add i32 %i, 1
  %more = icmp ult i32 %i1, %n
  br i1 %more, label %fill, label %done
done:
  %qa = getelementptr inbounds <4 x i32>, ptr %a, i32 2
  %qb = getelementptr inbounds <4 x i32>, ptr %b, i32 3
  %x = load <4 x i32>, ptr %qa
  %y = load <4 x i32>, ptr %qb
  call void @llvm.lifetime.end.p0(ptr %a)
  %r = add <4 x i32> %x, %y
  store <4 x i32> %r, ptr %out
  ret void
}

@want1 = private constant [4 x i32] [i32 302, i32 101, i32 101, i32 101]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @two(ptr %out, i32 8)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 16)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  ret i32 %s1
}
