; Stands in for what `dxc -fcgl` prints for diffuse.hlsl, without the metadata.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define float @"\01?diffuse@@YAMV?$vector@M$02@@0@Z"(<3 x float> %normal, <3 x float> %light) #0 {
  %1 = alloca <3 x float>, align 4
  %2 = alloca <3 x float>, align 4
  store <3 x float> %light, <3 x float>* %1, align 4
  store <3 x float> %normal, <3 x float>* %2, align 4
  %3 = load <3 x float>, <3 x float>* %1, align 4
  %4 = load <3 x float>, <3 x float>* %2, align 4
  %5 = call <3 x float> @"dx.hl.op.rn.<3 x float> (i32, <3 x float>)"(i32 168, <3 x float> %4)
  %6 = call float @"dx.hl.op.rn.float (i32, <3 x float>, <3 x float>)"(i32 134, <3 x float> %5, <3 x float> %3)
  %7 = call float @"dx.hl.op.rn.float (i32, float)"(i32 183, float %6)
  ret float %7
}

declare <3 x float> @"dx.hl.op.rn.<3 x float> (i32, <3 x float>)"(i32, <3 x float>) #1
declare float @"dx.hl.op.rn.float (i32, <3 x float>, <3 x float>)"(i32, <3 x float>, <3 x float>) #1
declare float @"dx.hl.op.rn.float (i32, float)"(i32, float) #1

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone }
