; A type is a resource only if its whole name is that of one.
;
; RUN: %lower dxil-pipeline,dxil-verify-scalar %s | FileCheck %s

target triple = "dxil-ms-dx"

; CHECK-DAG: %"class.RingBuffer<4>.scalar" = type { [4 x float], i32 }
%"class.RingBuffer<4>" = type { <4 x float>, i32 }
%"class.Buffer<vector<float, 4> >" = type { <4 x float> }
%struct.SamplerState = type { i32 }

; CHECK-DAG: @ring = internal global %"class.RingBuffer<4>.scalar"
@ring = internal global %"class.RingBuffer<4>" zeroinitializer
; CHECK-DAG: @buffer = internal global %"class.Buffer<vector<float, 4> >" undef
@buffer = internal global %"class.Buffer<vector<float, 4> >" undef

define %struct.SamplerState @choose(i1 %c, ptr %p, %struct.SamplerState %other) {
; CHECK: %sampler = load %struct.SamplerState, ptr %p
; CHECK-NEXT: call %struct.SamplerState @dx.hl.op.select(
  %sampler = load %struct.SamplerState, ptr %p
  %r = call %struct.SamplerState @dx.hl.op.select(i32 184, i1 %c, %struct.SamplerState %sampler, %struct.SamplerState %other)
  ret %struct.SamplerState %r
}

declare %struct.SamplerState @dx.hl.op.select(i32, i1, %struct.SamplerState, %struct.SamplerState)
