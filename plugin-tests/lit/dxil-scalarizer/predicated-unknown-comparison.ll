; A vp comparison with no such predicate is an error, even where the verifier is turned off.
;
; RUN: %refuse dxil-scalarizer %s -disable-verify | FileCheck %s

; CHECK: error: {{.*}} the comparison has no such predicate

define <2 x i1> @f(<2 x i32> %a, <2 x i1> %m) {
  %r = call <2 x i1> @llvm.vp.icmp.v2i32(<2 x i32> %a, <2 x i32> %a, metadata !"near", <2 x i1> %m, i32 2)
  ret <2 x i1> %r
}

declare <2 x i1> @llvm.vp.icmp.v2i32(<2 x i32>, <2 x i32>, metadata, <2 x i1>, i32)
