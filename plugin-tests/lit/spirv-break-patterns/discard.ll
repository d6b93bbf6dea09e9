; Before SPIR-V 1.6 a discard ends its block.
;
; RUN: %lower spirv-break-patterns %s -mtriple=spirv1.5-unknown-vulkan1.3-pixel | FileCheck %s
; RUN: %unchanged spirv-break-patterns %s -mtriple=spirv1.6-unknown-vulkan1.3-pixel

; CHECK-LABEL: @before_a_phi(
; CHECK: [[ALWAYS:%.*]] = freeze i1 true
; CHECK-NEXT: br i1 [[ALWAYS]], label %[[ASIDE:.*]], label %[[REST:.*]]
; CHECK: call void @llvm.spv.discard()
; CHECK-NEXT: br label %[[REST]]
; CHECK: phi i32 [ 1, %[[REST]] ], [ 2, %entry ]
define i32 @before_a_phi(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  call void @llvm.spv.discard()
  br label %end
end:
  %r = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @plain(
; CHECK-NOT: freeze
define void @plain(i1 %c) {
  br i1 %c, label %then, label %end
then:
  call void @llvm.spv.discard()
  br label %end
end:
  ret void
}

declare void @llvm.spv.discard()
