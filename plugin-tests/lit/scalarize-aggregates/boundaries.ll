; A volatile or resource access stays whole with a remark, and so does what a call takes or gives.
;
; RUN: %unchanged scalarize-aggregates %s
; RUN: %remarks scalarize-aggregates %s | FileCheck %s

target datalayout = "e-p:32:32-i64:64-v96:32"
target triple = "dxil-pc-shadermodel6.6-compute"

; CHECK: load of { i32, i32 } kept whole: it is in a resource
; CHECK: store of { i32, i32 } kept whole: the access is volatile

define [2 x i32] @f(ptr addrspace(2) %constants, ptr %p) {
  %s = load { i32, i32 }, ptr addrspace(2) %constants
  store volatile { i32, i32 } %s, ptr %p
  %r = call [2 x i32] @make({ i32, i32 } %s)
  ret [2 x i32] %r
}

declare [2 x i32] @make({ i32, i32 })
