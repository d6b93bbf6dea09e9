; A global keeps its name, linkage, attributes, comdat and aliases, and a declaration its alignment.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

$kept = comdat any
; CHECK: @kept = linkonce_odr hidden thread_local(initialexec) unnamed_addr global [2 x i32] zeroinitializer, section "data", comdat, align 64, !note {{.*}} #0
@kept = linkonce_odr hidden thread_local(initialexec) unnamed_addr global <2 x i32> zeroinitializer, section "data", comdat, align 64, !note !{} #0
; CHECK: @declared = external addrspace(1) constant [4 x float], align 16
@declared = external addrspace(1) constant <3 x float>
; CHECK: @pair = global [2 x [2 x i32]]
@pair = global [2 x <2 x i32>] zeroinitializer
; CHECK: @llvm.compiler.used = appending global [1 x ptr] [ptr @pair]
@llvm.compiler.used = appending global [1 x ptr] [ptr @pair], section "llvm.metadata"
; CHECK: @second = weak alias [2 x i32], getelementptr {{.*}}([2 x [2 x i32]], ptr @pair, i32 0, i32 1)
@second = weak alias <2 x i32>, getelementptr ([2 x <2 x i32>], ptr @pair, i32 0, i32 1)
attributes #0 = { "key"="value" }
