; An initializer that is a bitcast of numbers gives its lanes in the target's byte order.
;
; RUN: %lower 'dxil-data-scalarization<split-lanes>' %s -data-layout=e | FileCheck %s --check-prefix=LE
; RUN: %lower 'dxil-data-scalarization<split-lanes>' %s -data-layout=E | FileCheck %s --check-prefix=BE

; LE-DAG: @joined = global [2 x i16] [i16 513, i16 1027]
; BE-DAG: @joined = global [2 x i16] [i16 258, i16 772]
@joined = global <2 x i16> bitcast (<4 x i8> <i8 1, i8 2, i8 3, i8 4> to <2 x i16>)

; LE-DAG: @uneven = global [4 x i32] [i32 50331650, i32 262144, i32 1280, i32 0]
; BE-DAG: @uneven = global [4 x i32] [i32 512, i32 196608, i32 67108869, i32 0]
@uneven = global <3 x i32> bitcast (<4 x i24> <i24 2, i24 3, i24 4, i24 5> to <3 x i32>)

; LE-DAG: @nested = global [1 x [2 x float]] {{\[}}[2 x float] [float 1.000000e+00, float 0.000000e+00]]
; BE-DAG: @nested = global [1 x [2 x float]] {{\[}}[2 x float] [float 0.000000e+00, float 1.000000e+00]]
@nested = global [1 x <2 x float>] [<2 x float> bitcast (i64 1065353216 to <2 x float>)]

; LE-DAG: @split.i1 = internal {{.*}}global [2 x i16] [i16 1, i16 0]
; BE-DAG: @split.i1 = internal {{.*}}global [2 x i16] [i16 2, i16 0]
@split = internal global [2 x <2 x i16>] [<2 x i16> bitcast (i32 65538 to <2 x i16>), <2 x i16> zeroinitializer]

define i16 @second_lane(i32 %i) {
  %p = getelementptr [2 x <2 x i16>], ptr @split, i32 0, i32 %i, i32 1
  %r = load i16, ptr %p
  ret i16 %r
}
