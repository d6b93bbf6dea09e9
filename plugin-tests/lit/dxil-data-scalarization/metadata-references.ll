; Metadata that names a global still names it once it is packed.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:128"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: @g = internal global [2 x [3 x float]]
; CHECK: !0 = !{ptr @g}
@g = internal global [2 x <3 x float>] zeroinitializer

!names = !{!0}
!0 = !{ptr @g}
