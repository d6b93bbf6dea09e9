; In a packed struct, a word of the new initializer may start in the padding of a vector and end in the
; next member, or past the last.
;
; RUN: %lower legalize-addressing %s | FileCheck %s

target datalayout = "e-i64:64-v48:64"
target triple = "spirv-unknown-vulkan1.3-compute"

%item = type <{ <3 x i16>, i16 }>

; CHECK: @table = {{.*}}[8 x i32] [i32 131073, i32 3, i32 327684, i32 458758, i32 524288, i32 655369, i32 11, i32 12]
@table = internal addrspace(10) constant [3 x %item] [
  %item <{ <3 x i16> <i16 1, i16 2, i16 3>, i16 4 }>,
  %item <{ <3 x i16> <i16 5, i16 6, i16 7>, i16 8 }>,
  %item <{ <3 x i16> <i16 9, i16 10, i16 11>, i16 12 }>
]

define i16 @any_half(i32 %i) {
  %p = getelementptr i16, ptr addrspace(10) @table, i32 %i
  %x = load i16, ptr addrspace(10) %p
  ret i16 %x
}
