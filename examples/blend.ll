; A table of vectors, a dynamic index and vector arithmetic. All three come out scalar.

@palette = internal constant [2 x <2 x float>] [<2 x float> <float 1.0, float 0.5>,
                                                <2 x float> <float 0.25, float 0.0>]

define void @blend(ptr %pixel, i32 %index) {
  %entry = getelementptr [2 x <2 x float>], ptr @palette, i32 0, i32 %index
  %tint = load <2 x float>, ptr %entry
  %color = load <2 x float>, ptr %pixel
  %blended = fmul <2 x float> %color, %tint
  store <2 x float> %blended, ptr %pixel
  ret void
}
