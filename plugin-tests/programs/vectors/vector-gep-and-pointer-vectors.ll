; GEPs with vector indices (including a splat struct index) and a vector base, then ptrtoint of
; the pointer vector. Each lane is the address its scalar GEP would give.

@which = global [2 x i32] [i32 2, i32 0], align 16
%Pair = type { i32, <3 x i32> }
@pairs = internal global [3 x %Pair] [%Pair { i32 0, <3 x i32> <i32 1, i32 2, i32 3> }, %Pair zeroinitializer, %Pair { i32 0, <3 x i32> <i32 7, i32 8, i32 9> }]

define i32 @fetch(ptr %which, i32 %lane, i32 %k) noinline {
  %i = load <2 x i32>, ptr %which
  %rows = getelementptr inbounds [3 x %Pair], ptr @pairs, i32 0, <2 x i32> %i, <2 x i32> <i32 1, i32 1>
  %cells = getelementptr inbounds i32, <2 x ptr> %rows, i32 %k
  %p = extractelement <2 x ptr> %cells, i32 %lane
  %x = load i32, ptr %p
  ret i32 %x
}

define void @offsets(ptr %out, ptr %which) noinline {
  %i = load <2 x i32>, ptr %which
  %ps = getelementptr <3 x i32>, ptr null, <2 x i32> %i
  %r = ptrtoint <2 x ptr> %ps to <2 x i32>
  store <2 x i32> %r, ptr %out
  ret void
}

@want3 = private constant [2 x i32] [i32 32, i32 0]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  %r1 = call i32 @fetch(ptr @which, i32 0, i32 1)
  %ok1 = icmp eq i32 %r1, 8
  %s1 = select i1 %ok1, i32 0, i32 1
  %r2 = call i32 @fetch(ptr @which, i32 1, i32 2)
  %ok2 = icmp eq i32 %r2, 3
  %s2 = select i1 %ok2, i32 %s1, i32 2
  call void @offsets(ptr %out, ptr @which)
  %r3 = call i32 @memcmp(ptr %out, ptr @want3, i64 8)
  %ok3 = icmp eq i32 %r3, 0
  %s3 = select i1 %ok3, i32 %s2, i32 3
  ret i32 %s3
}
