; A signature stays if anything but a plain call in this module can reach the function, or if
; the function relies on how its values are passed.
;
; RUN: %unchanged dxil-data-scalarization %s

@address = global ptr @address_taken

define void @exported(<2 x i32> %v) {
  ret void
}

define internal void @address_taken(<2 x i32> %v) {
  ret void
}

define internal void @variadic(<2 x i32> %v, ...) {
  ret void
}

define internal void @shader(<2 x i32> %v) "hlsl.shader"="compute" {
  ret void
}

define internal void @tail_called(<2 x i32> %v) {
  ret void
}

define internal void @tail_calls(<2 x i32> %v) {
  musttail call void @tail_called(<2 x i32> %v)
  ret void
}

; Its assembly expects the vector in one register.
define internal void @naked(<2 x i32> %v) naked {
  call void asm sideeffect "", ""()
  unreachable
}

; Four scalars may be returned in memory, which rules out the tail calls that tailcc guarantees.
define internal tailcc <4 x i32> @guarantees_tail_calls(<4 x i32> %v) {
  ret <4 x i32> %v
}

define internal swifttailcc <4 x i32> @guarantees_swift_tail_calls(<4 x i32> %v) {
  ret <4 x i32> %v
}
