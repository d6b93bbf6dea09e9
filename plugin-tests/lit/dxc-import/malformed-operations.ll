; An operation that is unknown, or not defined for its types, gets an error and no guess.
;
; RUN: %refuse dxc-import %s | FileCheck %s --implicit-check-not=error:

target triple = "dxil-ms-dx"

%class.matrix.float.2.3 = type { [2 x <3 x float>] }

define void @f(ptr %p, i32 %n, float %x, <2 x float> %v, <3 x i32> %odd, %class.matrix.float.2.3 %m) {
; CHECK: error: {{.*}} in function f {{.*}} dxc-import: unknown opcode 9999 of op in a call of "dx.hl.op.one": this plugin reads DXC 1.8.2505 to 1.9
  call float @dx.hl.op.one(i32 9999, float %x)
; CHECK: error: {{.*}}: unknown opcode 0 of novelty
  call float @dx.hl.novelty(i32 0, float %x)
; CHECK: error: {{.*}}: malformed call of "dx.hl.op.one": it is not defined for float
  call float @dx.hl.op.one(i32 123, float %x)
; CHECK: error: {{.*}}: it takes 2 arguments after the opcode, and has 1
  call float @dx.hl.op.one(i32 163, float %x)
; CHECK: error: {{.*}}: it cannot return float
  call float @dx.hl.op.one(i32 154, float %x)
; CHECK: error: {{.*}}: it mixes float and <2 x float>
  call float @dx.hl.op.mixed(i32 163, float %x, <2 x float> %v)
; CHECK: error: {{.*}}: it is not defined for these types
  call <2 x float> @dx.hl.op.cross(i32 124, <2 x float> %v, <2 x float> %v)
; CHECK: error: {{.*}}: it is not defined for <2 x float>
  call <2 x float> @dx.hl.op.cross(i32 138, <2 x float> %v, <2 x float> %v)
; CHECK: error: {{.*}}: it cannot multiply %class.matrix.float.2.3 by <2 x float>
  call <2 x float> @dx.hl.op.mul(i32 167, %class.matrix.float.2.3 %m, <2 x float> %v)
; CHECK: error: {{.*}}: it is not defined for %class.matrix.float.2.3
  call float @dx.hl.op.determinant(i32 132, %class.matrix.float.2.3 %m)
; CHECK: error: {{.*}}: it is not defined for <3 x i32>
  call <2 x float> @dx.hl.op.select(i32 184, <3 x i32> %odd, <2 x float> %v, <2 x float> %v)
; CHECK: error: {{.*}}: it is not defined for <3 x i32>
  call <3 x i32> @dx.hl.op.add(i32 1, <3 x i32> %odd, <3 x i32> %odd)
; CHECK: error: {{.*}}: it needs a pointer
  call float @dx.hl.op.modf(i32 165, float %x, i32 %n)
; CHECK: error: {{.*}}: it is not defined for float
  call float @dx.hl.op.unpack(i32 218, i32 %n)
; CHECK: error: {{.*}}: it is not defined for float
  call float @dx.hl.op.match(i32 85, <2 x float> %v)
  ret void
}

declare float @dx.hl.op.one(i32, float)
declare float @dx.hl.novelty(i32, float)
declare float @dx.hl.op.mixed(i32, float, <2 x float>)
declare <2 x float> @dx.hl.op.cross(i32, <2 x float>, <2 x float>)
declare <2 x float> @dx.hl.op.mul(i32, %class.matrix.float.2.3, <2 x float>)
declare float @dx.hl.op.determinant(i32, %class.matrix.float.2.3)
declare <2 x float> @dx.hl.op.select(i32, <3 x i32>, <2 x float>, <2 x float>)
declare <3 x i32> @dx.hl.op.add(i32, <3 x i32>, <3 x i32>)
declare float @dx.hl.op.modf(i32, float, i32)
declare float @dx.hl.op.unpack(i32, i32)
declare float @dx.hl.op.match(i32, <2 x float>)
