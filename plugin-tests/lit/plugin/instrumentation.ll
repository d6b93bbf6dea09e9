; The members of a pipeline show under their own names in dumps and timers, and print as text that
; parses back.
;
; RUN: %opt -passes=dxil-pipeline -print-changed -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes=dxil-pipeline -print-after=dxil-scalarizer -disable-output %s 2>&1 | FileCheck %s --check-prefix=AFTER
; RUN: %opt -passes=dxil-pipeline -time-passes -disable-output %s 2>&1 | FileCheck %s --check-prefix=TIME
; RUN: %opt -passes='spirv-pipeline<max-lanes=9>' -print-pipeline-passes -disable-output %s | FileCheck %s --check-prefix=TEXT

; CHECK: After dxil-matrix-lowering on [module] omitted because no change
; CHECK: After scalarize-aggregates on [module] omitted because no change
; CHECK: After dxil-data-scalarization on [module] omitted because no change
; CHECK: After dxil-scalarizer on [module] ***
; CHECK: After dxil-flatten-arrays on [module] omitted because no change
; CHECK: After legalize-addressing on [module] omitted because no change
; AFTER: IR Dump After dxil-scalarizer
; AFTER: add i32
; TIME-DAG: dxil-scalarizer
; TIME-DAG: dxil-flatten-arrays
; TEXT: sp-dxil-matrix-lowering<max-lanes=9>,sp-spirv-opall-lowering,{{.*}}sp-spirv-split-vectors<max-lanes=9>,{{.*}}sp-legalize-addressing
define <2 x i32> @f(<2 x i32> %v) {
  %r = add <2 x i32> %v, %v
  ret <2 x i32> %r
}
