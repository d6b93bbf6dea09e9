; Every kind of initializer keeps its values, and a huge array of zeros stays one constant.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @huge = internal global [100000000 x [3 x i32]] zeroinitializer
@huge = internal global [100000000 x <3 x i32>] zeroinitializer
; CHECK: @undefined = internal global [2 x i32] undef
@undefined = internal global <2 x i32> undef
; CHECK: @splat = constant [4 x i32] [i32 7, i32 7, i32 7, i32 0]
@splat = constant <3 x i32> <i32 7, i32 7, i32 7>
; CHECK: @partial = internal global [2 x [3 x i32]] {{\[}}[3 x i32] [i32 1, i32 poison, i32 3], [3 x i32] zeroinitializer]
@partial = internal global [2 x <3 x i32>] [<3 x i32> <i32 1, i32 poison, i32 3>, <3 x i32> zeroinitializer]
; CHECK: @pointers = global [2 x ptr] [ptr @splat, ptr getelementptr {{.*}}([4 x i32], ptr @splat, i32 0, i32 2)]
@pointers = global <2 x ptr> <ptr @splat, ptr getelementptr (<3 x i32>, ptr @splat, i32 0, i32 2)>
