; The scalarizer knows a module from DXC by its calls, among function passes too.
;
; RUN: %unchanged dxil-scalarizer %s
; RUN: %lower 'function(dxil-scalarizer)' %s | FileCheck %s

@member = external constant <4 x float>

define float @f() {
; CHECK: load <4 x float>, ptr @member
  %v = load <4 x float>, ptr @member
  %x = extractelement <4 x float> %v, i32 1
  %y = call float @dx.hl.op.rn.float(i32 103, float %x)
  ret float %y
}

declare float @dx.hl.op.rn.float(i32, float)
