; Five million tail calls fit on the stack only if each one reuses its frame.

define internal tailcc <4 x i32> @count(<4 x i32> %sum, i32 %left) noinline {
  %is_done = icmp eq i32 %left, 0
  br i1 %is_done, label %done, label %again
again:
  %more = add <4 x i32> %sum, <i32 1, i32 1, i32 1, i32 1>
  %fewer = sub i32 %left, 1
  %r = tail call tailcc <4 x i32> @count(<4 x i32> %more, i32 %fewer)
  ret <4 x i32> %r
done:
  ret <4 x i32> %sum
}

define i32 @main() {
  %sum = call tailcc <4 x i32> @count(<4 x i32> zeroinitializer, i32 5000000)
  %last = extractelement <4 x i32> %sum, i32 3
  %is_wrong = icmp ne i32 %last, 5000000
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}
