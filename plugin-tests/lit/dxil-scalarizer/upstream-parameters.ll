; Upstream's parameters turn off loads and stores, and run-time indices. Each has a remark then.
;
; RUN: %lower 'dxil-scalarizer<load-store;variable-insert-extract>' %s | FileCheck %s --check-prefix=ON --implicit-check-not='<2 x'
; RUN: %lower 'dxil-scalarizer<no-load-store>' %s | FileCheck %s --check-prefix=MEMORY
; RUN: %lower 'dxil-scalarizer<no-variable-insert-extract>' %s | FileCheck %s --check-prefix=INDEX
; RUN: %remarks 'dxil-scalarizer<no-load-store;no-variable-insert-extract>' %s | FileCheck %s --check-prefix=REMARK

define i32 @f(ptr %p, i32 %i) {
; ON: select
; MEMORY: load <2 x i32>
; MEMORY-COUNT-2: mul i32
; MEMORY: store <2 x i32>
; INDEX-COUNT-2: load i32
; INDEX: extractelement <2 x i32> %w, i32 %i
; REMARK: vector load kept whole: the pass was asked to leave it
; REMARK: vector store kept whole: the pass was asked to leave it
; REMARK: vector extractelement kept whole: the pass was asked to leave it
  %v = load <2 x i32>, ptr %p
  %w = mul <2 x i32> %v, %v
  store <2 x i32> %w, ptr %p
  %r = extractelement <2 x i32> %w, i32 %i
  ret i32 %r
}
