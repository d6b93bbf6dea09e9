; The descriptor's flags follow the processor, and an unknown one is an error.
;
; DEFINE: %{passes} = 'promote-buffers<target=amdgpu>'
; RUN: %lower %{passes} %s -mcpu=gfx900 | FileCheck %s -D#FLAGS=0x00020000
; RUN: %lower %{passes} %s -mcpu=gfx1030 | FileCheck %s -D#FLAGS=0x31014000
; RUN: %lower %{passes} %s -mcpu=gfx1100 | FileCheck %s -D#FLAGS=0x31004000
; RUN: sed 's/^define.*)/& "target-cpu"="gfx1154"/' %s > %t.ll
; RUN: %lower %{passes} %t.ll | FileCheck %s -D#FLAGS=0x31004000
; RUN: sed 's/^define.*)/& "target-cpu"="gfx1170"/' %s > %t.ll
; RUN: %lower %{passes} %t.ll | FileCheck %s -D#FLAGS=0x31004000
; RUN: sed 's/^define.*)/& "target-cpu"="gfx1171"/' %s > %t.ll
; RUN: %lower %{passes} %t.ll | FileCheck %s -D#FLAGS=0x31004000
; RUN: sed 's/^define.*)/& "target-cpu"="gfx1172"/' %s > %t.ll
; RUN: %lower %{passes} %t.ll | FileCheck %s -D#FLAGS=0x31004000
; RUN: sed 's/^define.*)/& "target-cpu"="gfx11-7-generic"/' %s > %t.ll
; RUN: %lower %{passes} %t.ll | FileCheck %s -D#FLAGS=0x31004000
; RUN: %refuse %{passes} %s -mcpu=gfx803 | FileCheck %s --check-prefix=UNKNOWN
; RUN: %refuse %{passes} %s | FileCheck %s --check-prefix=MISSING

target triple = "amdgcn-amd-amdhsa"

; UNKNOWN: error: {{.*}} in function f {{.*}} unknown processor 'gfx803'; give one of
; MISSING: error: {{.*}} no processor is named; give one of
define amdgpu_kernel void @f(ptr addrspace(1) %buffer) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: @llvm.amdgcn.make.buffer.rsrc{{.*}}, i32 [[#FLAGS]])
  store i32 1, ptr addrspace(1) %buffer
  ret void
}
