; A user's type is no resource, even if its name ends like that of one.
;
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s | FileCheck %s

target triple = "dxil-ms-dx"

; CHECK-DAG: %"class.FrameBuffer<2>.scalar" = type { [2 x float], i32 }
; CHECK-DAG: %"class.RWBuffer<vector<float, 2> >" = type { <2 x float> }
%"class.FrameBuffer<2>" = type { <2 x float>, i32 }
%"class.RWBuffer<vector<float, 2> >" = type { <2 x float> }

@frame = global %"class.FrameBuffer<2>" zeroinitializer
@resource = external global %"class.RWBuffer<vector<float, 2> >"
