; Vector fields set a struct's padding: fields lie at bytes 0, 16, 32 and 40 and the size is 64.
; In the packed struct they lie at 0, 1 and 17. Typed writes must be found at those offsets.

%Rec = type { i8, <3 x float>, i16, [2 x <2 x i32>] }
%Tight = type <{ i8, <3 x i32>, i32 }>
@recs = internal global [2 x %Rec] zeroinitializer
@tight = internal global %Tight <{ i8 1, <3 x i32> <i32 2, i32 3, i32 4>, i32 5 }>

define void @put(i32 %i, i32 %x) noinline {
  %f = sitofp i32 %x to float
  %v = insertelement <3 x float> zeroinitializer, float %f, i32 1
  %p1 = getelementptr inbounds [2 x %Rec], ptr @recs, i32 0, i32 %i, i32 1
  store <3 x float> %v, ptr %p1
  %p2 = getelementptr inbounds %Rec, ptr @recs, i32 %i, i32 2
  store i16 77, ptr %p2
  %w = insertelement <2 x i32> <i32 9, i32 9>, i32 %x, i32 1
  %p3 = getelementptr inbounds %Rec, ptr @recs, i32 %i, i32 3, i32 %i
  store <2 x i32> %w, ptr %p3
  ret void
}

define i32 @word(i32 %off) noinline {
  %p = getelementptr inbounds i8, ptr @recs, i32 %off
  %x = load i32, ptr %p
  ret i32 %x
}

define i16 @tag() noinline {
  %x = load i16, ptr getelementptr inbounds (i8, ptr @recs, i32 96)
  ret i16 %x
}

define i32 @tight_word(i32 %off) noinline {
  %p = getelementptr inbounds i8, ptr @tight, i32 %off
  %x = load i32, ptr %p, align 1
  ret i32 %x
}

define i32 @main() {
  call void @put(i32 1, i32 2)
  %r1 = call i32 @word(i32 84)
  %ok1 = icmp eq i32 %r1, 1073741824
  %s1 = select i1 %ok1, i32 0, i32 1
  %r2 = call i16 @tag()
  %ok2 = icmp eq i16 %r2, 77
  %s2 = select i1 %ok2, i32 %s1, i32 2
  %r3 = call i32 @word(i32 112)
  %ok3 = icmp eq i32 %r3, 9
  %s3 = select i1 %ok3, i32 %s2, i32 3
  %r4 = call i32 @word(i32 116)
  %ok4 = icmp eq i32 %r4, 2
  %s4 = select i1 %ok4, i32 %s3, i32 4
  %r5 = call i32 @tight_word(i32 9)
  %ok5 = icmp eq i32 %r5, 4
  %s5 = select i1 %ok5, i32 %s4, i32 5
  %r6 = call i32 @tight_word(i32 17)
  %ok6 = icmp eq i32 %r6, 5
  %s6 = select i1 %ok6, i32 %s5, i32 6
  ret i32 %s6
}
