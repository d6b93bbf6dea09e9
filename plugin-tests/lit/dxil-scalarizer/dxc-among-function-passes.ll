; The scalarizer knows DXC's constant buffers whether it runs on the module or on each function.
;
; RUN: %unchanged dxil-scalarizer %s
; RUN: %unchanged 'function(dxil-scalarizer)' %s

@constants = external constant <2 x float>

define float @f() {
  %v = load <2 x float>, ptr @constants
  %lane = extractelement <2 x float> %v, i32 0
  %r = call float @"dx.hl.op.rn.float (i32, float)"(i32 7, float %lane)
  ret float %r
}

declare float @"dx.hl.op.rn.float (i32, float)"(i32, float)
