; A back end in the same process turns its variables into phis again, and still leaves the addresses alone.
; One that only reads the IR keeps the variables, as does one whose passes the user is bisecting.
;
; REQUIRES: llvm-22+
; RUN: llc -load-pass-plugin=%plugin %s -o - | FileCheck %s --check-prefixes=CHECK,PHIS --implicit-check-not=PtrAccessChain
; RUN: %opt -passes=spirv-pipeline %s | llc | FileCheck %s --check-prefixes=CHECK,VARIABLES
; RUN: llc -load-pass-plugin=%plugin -opt-bisect-limit=-1 %s -o - | FileCheck %s --check-prefixes=CHECK,VARIABLES

target triple = "spirv-unknown-vulkan1.3-compute"

@counts = internal addrspace(10) global [64 x i32] zeroinitializer

; CHECK: OpFunction
; PHIS-NOT: OpVariable
; PHIS: OpPhi
; VARIABLES: OpVariable
; CHECK: OpLoopMerge
define void @main() #0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr [64 x i32], ptr addrspace(10) @counts, i32 0, i32 %i
  store i32 %i, ptr addrspace(10) %p
  %next = add nuw nsw i32 %i, 1
  %again = icmp ult i32 %next, 64
  br i1 %again, label %loop, label %end
end:
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
