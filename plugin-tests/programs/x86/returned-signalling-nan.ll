; Every lane of a returned vector keeps its bits, even those of a signalling NaN.

@bits = global <4 x i32> <i32 u0x7f800005, i32 u0x7f800005, i32 u0x7f800005, i32 u0x7f800005>

define internal <4 x float> @same(<4 x float> %v) noinline {
  ret <4 x float> %v
}

define i32 @main() {
  %before = load volatile <4 x i32>, ptr @bits
  %floats = bitcast <4 x i32> %before to <4 x float>
  %returned = call <4 x float> @same(<4 x float> %floats)
  %after = bitcast <4 x float> %returned to <4 x i32>
  %changed = icmp ne <4 x i32> %before, %after
  %mask = bitcast <4 x i1> %changed to i4
  %status = zext i4 %mask to i32
  ret i32 %status
}
