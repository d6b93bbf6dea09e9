; RUN: %lower spirv-fit-texels %s | FileCheck %s
; REQUIRES: llvm-22

target triple = "spirv1.6-unknown-vulkan1.3-compute"

; Both lanes are written, so nothing is read.
; CHECK-LABEL: @two_lanes(
; CHECK-NEXT: call target("spirv.Image", float, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding
; CHECK-NOT: load
; CHECK: store <4 x float> <float 1.0{{.*}}, float 2.0{{.*}}, float 0.0{{.*}}, float 0.0{{.*}}>
define void @two_lanes() {
  %image = call target("spirv.Image", float, 5, 2, 0, 0, 2, 6) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.Image", float, 5, 2, 0, 0, 2, 6) %image, i32 0)
  store <2 x float> <float 1.0, float 2.0>, ptr addrspace(11) %texel
  ret void
}

; CHECK-LABEL: @shorts(
; CHECK-NEXT: call target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding
; CHECK-NOT: load
; CHECK: sext i16 %v to i32
define void @shorts(i16 %v) {
  %image = call target("spirv.SignedImage", i16, 5, 2, 0, 0, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %texel = call dereferenceable(2) ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.SignedImage", i16, 5, 2, 0, 0, 2, 0) %image, i32 0)
  store i16 %v, ptr addrspace(11) %texel
  ret void
}
