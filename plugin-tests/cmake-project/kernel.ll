define void @square(ptr %values) {
  %vector = load <4 x float>, ptr %values
  %squares = fmul <4 x float> %vector, %vector
  store <4 x float> %squares, ptr %values
  ret void
}
