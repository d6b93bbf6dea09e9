; A result is still written through an `sret` pointer that follows a vector.

define internal void @last_lane(<3 x i32> %v, ptr sret(i32) %result) noinline {
  %lane = extractelement <3 x i32> %v, i32 2
  store i32 %lane, ptr %result
  ret void
}

define i32 @main() {
  %result = alloca i32
  call void @last_lane(<3 x i32> <i32 4, i32 5, i32 6>, ptr sret(i32) %result)
  %lane = load i32, ptr %result
  %status = xor i32 %lane, 6
  ret i32 %status
}
