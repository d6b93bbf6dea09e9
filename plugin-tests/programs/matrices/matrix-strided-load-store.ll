; A 2x2 matrix is loaded with a run-time column stride and stored with stride 3.
; Columns start stride elements apart and the gap between them is left alone.
; lli cannot run these intrinsics: lower them first (opt -passes=lower-matrix-intrinsics).

@in = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8], align 16

define void @move(ptr %out, ptr %in, i64 %stride) noinline {
  store <5 x i32> <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>, ptr %out, align 4
  %m = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %in, i64 %stride, i1 false, i32 2, i32 2)
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %m, ptr %out, i64 3, i1 false, i32 2, i32 2)
  ret void
}

@want1 = private constant [5 x i32] [i32 1, i32 2, i32 -1, i32 5, i32 6]

declare i32 @memcmp(ptr, ptr, i64)

define i32 @main() {
  %out = alloca [32 x i32], align 16
  call void @move(ptr %out, ptr @in, i64 4)
  %r1 = call i32 @memcmp(ptr %out, ptr @want1, i64 20)
  %ok1 = icmp eq i32 %r1, 0
  %s1 = select i1 %ok1, i32 0, i32 1
  ret i32 %s1
}
