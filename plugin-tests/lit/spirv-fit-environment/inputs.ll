; RUN: %lower spirv-fit-environment %s | FileCheck %s
; RUN: sed 's/"pixel"/"vertex"/' %s > %t.ll
; RUN: %lower spirv-fit-environment %t.ll | FileCheck %s --check-prefix=VERTEX

target triple = "spirv-unknown-vulkan1.3-pixel"

; CHECK: @number = {{.*}} !spirv.Decorations [[NUMBER:![0-9]+]]
; CHECK: @color = {{.*}} !spirv.Decorations [[COLOR:![0-9]+]]
; CHECK: @lane.count = external hidden thread_local addrspace(7) externally_initialized constant i32, !spirv.Decorations [[COUNT:![0-9]+]]
@number = external hidden thread_local addrspace(7) externally_initialized constant <2 x i32>, !spirv.Decorations !0
@color = external hidden thread_local addrspace(7) externally_initialized constant float, !spirv.Decorations !0

; CHECK: %count = load i32, ptr addrspace(7) @lane.count
; CHECK-NEXT: %index = load i32, ptr addrspace(7) @lane.index
; VERTEX: %count = load i32, ptr addrspace(7) @lane.count
; VERTEX-NEXT: %index = call
; VERTEX-NOT: !{i32 14}
define i32 @main() "hlsl.shader"="pixel" {
  %count = call i32 @llvm.spv.wave.get.lane.count()
  %index = call i32 @__hlsl_wave_get_lane_index()
  %sum = add i32 %count, %index
  ret i32 %sum
}

declare i32 @llvm.spv.wave.get.lane.count()
declare i32 @__hlsl_wave_get_lane_index()

; CHECK: [[NUMBER]] = !{[[LOCATION:![0-9]+]], [[FLAT:![0-9]+]]}
; CHECK: [[FLAT]] = !{i32 14}
; CHECK: [[COLOR]] = !{[[LOCATION]]}
; CHECK: [[COUNT]] = !{[[SIZE:![0-9]+]], [[FLAT]]}
; CHECK: [[SIZE]] = !{i32 11, i32 36}
!0 = !{!1}
!1 = !{i32 30, i32 0}
