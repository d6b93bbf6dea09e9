; Each malformed call gets an error that names it and its fault, and the pass goes on to the next.
;
; RUN: %refuse dxc-import %s | FileCheck %s --implicit-check-not=error:

target triple = "dxil-ms-dx"

%class.matrix.int.2.3 = type { [2 x <3 x i32>] }

define void @f(ptr %p, i32 %n, %class.matrix.int.2.3 %m) personality ptr @f {
; CHECK: error: {{.*}} in function f {{.*}} malformed call of "dx.hl.matldst.rowLoad": its opcode is not a constant
  call %class.matrix.int.2.3 @dx.hl.matldst.rowLoad(i32 %n, ptr %p)
; CHECK: error: {{.*}}: unknown opcode 9 of matldst in a call of "dx.hl.matldst.rowLoad"
  call %class.matrix.int.2.3 @dx.hl.matldst.rowLoad(i32 9, ptr %p)
; CHECK: error: {{.*}}: its opcode is 0, but that of rowLoad is 2
  call %class.matrix.int.2.3 @dx.hl.matldst.rowLoad(i32 0, ptr %p)
; CHECK: error: {{.*}}: it takes 1 arguments after the opcode, and has 0
  call %class.matrix.int.2.3 @dx.hl.matldst.rowLoad.bare(i32 2)
; CHECK: error: {{.*}}: it needs a pointer
  call %class.matrix.int.2.3 @dx.hl.matldst.rowLoad.number(i32 2, i32 %n)
; CHECK: error: {{.*}}: i32 is not a matrix
  call i32 @dx.hl.matldst.rowLoad.scalar(i32 2, ptr %p)
; CHECK: error: {{.*}}: it cannot return i32
  %stored = call i32 @dx.hl.matldst.rowStore(i32 3, ptr %p, %class.matrix.int.2.3 %m)
; CHECK: error: {{.*}}: it needs 6 elements of type i32
  call %class.matrix.int.2.3 @dx.hl.init.short(i32 0, i32 %stored)
; CHECK: error: {{.*}}: ptr holds no numbers
  call %class.matrix.int.2.3 @dx.hl.cast.default(i32 0, ptr %p)
; CHECK: error: {{.*}}: it cannot turn %class.matrix.int.2.3 into <4 x i32>
  call <4 x i32> @dx.hl.cast.rowMatToVec(i32 5, %class.matrix.int.2.3 %m)
; CHECK: error: {{.*}}: it is invoked
  invoke %class.matrix.int.2.3 @dx.hl.matldst.rowLoad(i32 2, ptr %p) to label %done unwind label %catch
done:
  ret void
catch:
  landingpad i32 cleanup
  ret void
}

declare %class.matrix.int.2.3 @dx.hl.matldst.rowLoad(i32, ptr)
declare %class.matrix.int.2.3 @dx.hl.matldst.rowLoad.bare(i32)
declare %class.matrix.int.2.3 @dx.hl.matldst.rowLoad.number(i32, i32)
declare i32 @dx.hl.matldst.rowLoad.scalar(i32, ptr)
declare i32 @dx.hl.matldst.rowStore(i32, ptr, %class.matrix.int.2.3)
declare %class.matrix.int.2.3 @dx.hl.init.short(i32, i32)
declare %class.matrix.int.2.3 @dx.hl.cast.default(i32, ptr)
declare <4 x i32> @dx.hl.cast.rowMatToVec(i32, %class.matrix.int.2.3)
