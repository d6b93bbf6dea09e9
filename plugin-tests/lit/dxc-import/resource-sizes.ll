; A resource keeps its type, and the data layout gives that type the size that DXC's copies assume.
;
; RUN: %lower dxc-import %s | FileCheck %s
; RUN: %opt -passes='dxc-import,function(sroa)' -S %s | FileCheck %s --check-prefix=COPIED

; CHECK: target datalayout = "e-m:e-p:32:32-{{.*}}-v96:32-v128:32
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%"class.Texture2D<vector<float, 4> >" = type { <4 x float>, { i32 } }
%struct.Material = type { %"class.Texture2D<vector<float, 4> >", float }

define float @member_after_a_texture(float %gloss) {
; COPIED: ret float %gloss
  %from = alloca %struct.Material
  %to = alloca %struct.Material
  %p = getelementptr %struct.Material, ptr %from, i32 0, i32 1
  store float %gloss, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 24, i1 false)
  %q = getelementptr %struct.Material, ptr %to, i32 0, i32 1
  %r = load float, ptr %q
  ret float %r
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
