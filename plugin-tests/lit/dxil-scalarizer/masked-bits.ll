; A masked access to lanes that share a byte cannot be split, and says so.
;
; RUN: %refuse dxil-scalarizer %s | FileCheck %s

; CHECK: error: {{.*}} a masked access to lanes of i1 would touch the bytes of lanes that are off

define void @f(ptr %p, <8 x i1> %m) {
  call void @llvm.masked.store.v8i1.p0(<8 x i1> %m, ptr %p, i32 1, <8 x i1> %m)
  ret void
}

declare void @llvm.masked.store.v8i1.p0(<8 x i1>, ptr, i32, <8 x i1>)
