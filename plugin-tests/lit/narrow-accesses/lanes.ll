; A lane that is read or changed is accessed by itself, unless that could give another value.
;
; RUN: %lower narrow-accesses %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

@shared = addrspace(3) global <4 x i32> undef
@vector = global <4 x i32> zeroinitializer
@other = global i32 0

; Storing all lanes would overwrite what other threads wrote meanwhile.
define void @one_lane_is_written(i32 %x) {
; CHECK-LABEL: define {{.*}}@one_lane_is_written(
; CHECK-NEXT: store i32 %x, {{.*}}(i32, ptr addrspace(3) @shared, i32 2)
; CHECK-NEXT: ret void
  %old = load <4 x i32>, ptr addrspace(3) @shared
  %new = insertelement <4 x i32> %old, i32 %x, i32 2
  store <4 x i32> %new, ptr addrspace(3) @shared
  ret void
}

; Another thread may store there too, so the lane is not read back.
define i32 @lane_of_what_was_shared(<4 x i32> %own, i32 %i) {
; CHECK-LABEL: define {{.*}}@lane_of_what_was_shared(
; CHECK-NOT: load <4 x i32>, ptr addrspace(3)
; CHECK: %r = extractelement <4 x i32> %v, i32 %i
  %bias = load <4 x i32>, ptr @vector
  %v = add <4 x i32> %own, %bias
  store <4 x i32> %v, ptr addrspace(3) @shared
  %r = extractelement <4 x i32> %v, i32 %i
  ret i32 %r
}

; No other thread can reach a local variable.
define i32 @lane_of_what_was_stored_locally(<4 x i32> %own, i32 %i) {
; CHECK-LABEL: define {{.*}}@lane_of_what_was_stored_locally(
; CHECK: [[AT:%.*]] = getelementptr inbounds i32, ptr %local, i32 %
; CHECK-NEXT: %r = load i32, ptr [[AT]]
  %local = alloca <4 x i32>
  %bias = load <4 x i32>, ptr @vector
  %v = add <4 x i32> %own, %bias
  store <4 x i32> %v, ptr %local
  %r = extractelement <4 x i32> %v, i32 %i
  ret i32 %r
}

; A store to another variable leaves the vector as it was loaded.
define i32 @store_elsewhere(i32 %i) {
; CHECK-LABEL: define {{.*}}@store_elsewhere(
; CHECK-NEXT: store i32 1, ptr @other
; CHECK: %r = load i32
  %v = load <4 x i32>, ptr @vector
  store i32 1, ptr @other
  %r = extractelement <4 x i32> %v, i32 %i
  ret i32 %r
}

; An address that is made from a number may be that of any variable.
define i32 @store_through_a_number(i32 %distance, i32 %i) {
; CHECK-LABEL: define {{.*}}@store_through_a_number(
; CHECK: %r = extractelement <4 x i32> %v, i32 %i
  %v = load <4 x i32>, ptr @vector
  %base = ptrtoint ptr @other to i32
  %number = add i32 %base, %distance
  %p = inttoptr i32 %number to ptr
  store i32 1, ptr %p
  %r = extractelement <4 x i32> %v, i32 %i
  ret i32 %r
}
