; A naked function finds its vectors in the registers where its assembly looks for them.

define internal <4 x i32> @difference(<4 x i32> %a, <4 x i32> %b) naked noinline {
  call void asm sideeffect "psubd %xmm1, %xmm0; ret", ""()
  unreachable
}

define i32 @main() {
  %v = call <4 x i32> @difference(<4 x i32> <i32 10, i32 20, i32 30, i32 40>, <4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  %third = extractelement <4 x i32> %v, i32 2
  %is_wrong = icmp ne i32 %third, 27
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}
