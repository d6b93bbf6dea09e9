; A struct is loaded, changed and stored whole, and holds a vector of a width that no GPU has.

%Row = type { i32, <5 x i32> }

@row = global %Row { i32 7, <5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5> }

define void @double(ptr %p) noinline {
  %old = load %Row, ptr %p
  %lanes = extractvalue %Row %old, 1
  %twice = add <5 x i32> %lanes, %lanes
  %new = insertvalue %Row %old, <5 x i32> %twice, 1
  store %Row %new, ptr %p
  ret void
}

define i32 @main() {
  call void @double(ptr @row)
  %row = load %Row, ptr @row
  %tag = extractvalue %Row %row, 0
  %lanes = extractvalue %Row %row, 1
  %last = extractelement <5 x i32> %lanes, i32 4
  %sum = add i32 %tag, %last
  %status = xor i32 %sum, 17
  ret i32 %status
}
