; An older DXC numbers its intrinsics differently, so they would be taken for others.
;
; RUN: %refuse dxc-import %s | FileCheck %s

; CHECK: error: {{.*}} "dxcoob 1.7.2308.7 (69e54e290)" has other opcodes: this plugin reads DXC 1.8.2505 to 1.9
target triple = "dxil-ms-dx"

define float @f(float %x) {
  %r = call float @dx.hl.op.rn.float(i32 103, float %x)
  ret float %r
}

!llvm.ident = !{!0}
!0 = !{!"dxcoob 1.7.2308.7 (69e54e290)"}

declare float @dx.hl.op.rn.float(i32, float)
