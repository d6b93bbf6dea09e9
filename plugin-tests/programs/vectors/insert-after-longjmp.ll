; An insert that runs again after a longjmp starts from the same vector as the first time.

@context = global [64 x i64] zeroinitializer, align 16
@input = global <8 x i32> <i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12>
@output = global <8 x i32> zeroinitializer
@index = global i32 2

declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn

define i32 @main() {
  %v = load volatile <8 x i32>, ptr @input
  %i = load volatile i32, ptr @index
  %lane = extractelement <8 x i32> %v, i32 %i
  store volatile i32 %lane, ptr @index
  %round = call i32 @_setjmp(ptr @context) returns_twice
  %changed = insertelement <8 x i32> %v, i32 -1, i32 %round
  store volatile <8 x i32> %changed, ptr @output
  %is_first = icmp eq i32 %round, 0
  br i1 %is_first, label %again, label %check
again:
  call void @_longjmp(ptr @context, i32 3)
  unreachable
check:
  %first = load volatile i32, ptr @output
  %status = xor i32 %first, 5
  ret i32 %status
}
