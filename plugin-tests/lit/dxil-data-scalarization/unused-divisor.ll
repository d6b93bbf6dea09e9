; A lane that is divided by is kept even if its quotient is unused, since a zero would be undefined.
;
; RUN: %lower 'dxil-data-scalarization<split-lanes>' %s | FileCheck %s

; CHECK: @plain.i1 =
; CHECK: @fixed_point.i1 =
@plain = internal constant [1 x <2 x i32>] [<2 x i32> <i32 2, i32 3>]
@fixed_point = internal constant [1 x <2 x i32>] [<2 x i32> <i32 2, i32 3>]

define i32 @f(<2 x i32> %v) {
  %a = load <2 x i32>, ptr @plain
  %b = load <2 x i32>, ptr @fixed_point
  %first = udiv <2 x i32> %v, %a
  %second = call <2 x i32> @llvm.udiv.fix.v2i32(<2 x i32> %first, <2 x i32> %b, i32 1)
  %r = extractelement <2 x i32> %second, i32 0
  ret i32 %r
}

declare <2 x i32> @llvm.udiv.fix.v2i32(<2 x i32>, <2 x i32>, i32)
