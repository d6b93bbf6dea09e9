; Whole-struct and whole-array loads and stores of values holding vectors, including a swap.
; Both loads finish before either store, and every field lands at its padded offset.

%Item = type { i8, <3 x i32>, [2 x <2 x i16>], {} }
@items = internal global [2 x %Item] [%Item { i8 1, <3 x i32> <i32 2, i32 3, i32 4>, [2 x <2 x i16>] [<2 x i16> <i16 5, i16 6>, <2 x i16> <i16 7, i16 8>], {} zeroinitializer }, %Item zeroinitializer]

define void @swap(i32 %i, i32 %j) noinline {
  %p = getelementptr inbounds %Item, ptr @items, i32 %i
  %q = getelementptr inbounds %Item, ptr @items, i32 %j
  %x = load %Item, ptr %p
  %y = load %Item, ptr %q
  %v = extractvalue %Item %x, 1
  %w = mul <3 x i32> %v, <i32 10, i32 10, i32 10>
  %x2 = insertvalue %Item %x, <3 x i32> %w, 1
  store %Item %y, ptr %p
  store %Item %x2, ptr %q
  ret void
}

define i32 @word_of_copy(i32 %off) noinline {
  %t = alloca [2 x %Item]
  %all = load [2 x %Item], ptr @items
  store [2 x %Item] %all, ptr %t
  %p = getelementptr inbounds i8, ptr %t, i32 %off
  %x = load i32, ptr %p
  ret i32 %x
}

define i32 @main() {
  call void @swap(i32 0, i32 1)
  %r1 = call i32 @word_of_copy(i32 16)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  %r2 = call i32 @word_of_copy(i32 72)
  %ok2 = icmp eq i32 %r2, 40
  %s2 = select i1 %ok2, i32 %s1, i32 2
  %r3 = call i32 @word_of_copy(i32 84)
  %ok3 = icmp eq i32 %r3, 524295
  %s3 = select i1 %ok3, i32 %s2, i32 3
  ret i32 %s3
}
