; The plugin runs last in the optimizer at every level, with the pipeline that suits the triple,
; unless -shader-passes picks another.
;
; RUN: %opt -passes='default<O0>' -S %s | FileCheck %s --check-prefix=SPLIT
; RUN: %opt -passes='default<O2>' -S %s | FileCheck %s --check-prefix=SPLIT
; RUN: %opt -passes='lto<O2>' -S %s | FileCheck %s --check-prefix=SPLIT
; RUN: %opt -passes='thinlto<O2>' -S %s | FileCheck %s --check-prefix=SPLIT
; RUN: %opt -passes=shader-pipeline -S %s | FileCheck %s --check-prefix=SPLIT
; RUN: %opt -passes='default<O0>' -mtriple=spirv64 -S %s | FileCheck %s --check-prefix=WHOLE
; RUN: %opt -passes='default<O0>' -shader-passes=none -S %s | FileCheck %s --check-prefix=WHOLE
; RUN: %opt -passes='default<O0>' -shader-passes='dxil-scalarizer<min-bits=64>' -S %s | FileCheck %s --check-prefix=PAIRS
; RUN: %refuse 'default<O0>' %s -shader-passes=unheard-of | FileCheck %s --check-prefix=MISTAKE

; SPLIT-COUNT-4: mul i32
; WHOLE: mul <4 x i32>
; PAIRS-COUNT-2: mul <2 x i32>
; MISTAKE: -shader-passes: unknown module pass 'unheard-of'
define <4 x i32> @f(<4 x i32> %v) {
  %r = mul <4 x i32> %v, %v
  ret <4 x i32> %r
}
