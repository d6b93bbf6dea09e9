; A signature stays if anything but a plain call in this module can reach the function.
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
