; A pointer that is computed from the address of one variable may reach another. A vector that was
; loaded before a store through it keeps its lanes.

@vector = global <4 x i32> <i32 5, i32 6, i32 7, i32 8>
@base = global i32 0

define i32 @old_lane(i64 %distance, i32 %i) noinline {
  %old = load <4 x i32>, ptr @vector
  %start = ptrtoint ptr @base to i64
  %number = add i64 %start, %distance
  %p = inttoptr i64 %number to ptr
  store i32 -1, ptr %p
  %r = extractelement <4 x i32> %old, i32 %i
  ret i32 %r
}

define i32 @main() {
  %to = ptrtoint ptr @vector to i64
  %from = ptrtoint ptr @base to i64
  %distance = sub i64 %to, %from
  %lane = call i32 @old_lane(i64 %distance, i32 0)
  %status = xor i32 %lane, 5
  ret i32 %status
}
