; Every pass also answers to sp- and its name, and leaves a scalar module unchanged.
;
; RUN: %unchanged 'sp-dxc-import,dxc-import' %s
; RUN: %unchanged 'sp-dxil-scalarizer,dxil-scalarizer' %s
; RUN: %unchanged 'sp-dxil-data-scalarization,dxil-data-scalarization' %s
; RUN: %unchanged 'sp-dxil-flatten-arrays,dxil-flatten-arrays' %s
; RUN: %unchanged 'sp-dxil-matrix-lowering,dxil-matrix-lowering' %s
; RUN: %unchanged 'sp-scalarize-aggregates,scalarize-aggregates' %s
; RUN: %unchanged 'sp-repair-arguments,repair-arguments' %s
; RUN: %unchanged 'sp-prepare-shader,prepare-shader' %s
; RUN: %unchanged 'sp-legalize-addressing,legalize-addressing' %s
; RUN: %unchanged 'sp-narrow-accesses,narrow-accesses' %s
; RUN: %unchanged 'sp-spirv-structurize,spirv-structurize' %s
; RUN: %unchanged 'sp-spirv-buffer-layouts,spirv-buffer-layouts' %s
; RUN: %unchanged 'sp-spirv-guard,spirv-guard' %s
; RUN: %unchanged 'sp-spirv-split-aggregates,spirv-split-aggregates' %s
; RUN: %unchanged 'sp-spirv-split-data,spirv-split-data' %s
; RUN: %unchanged 'sp-spirv-split-vectors,spirv-split-vectors' %s
; RUN: %unchanged 'sp-dxil-verify-scalar,dxil-verify-scalar' %s
; RUN: %unchanged 'sp-dxil-pipeline,dxil-pipeline' %s
; RUN: %unchanged 'sp-spirv-opall-lowering,spirv-opall-lowering' %s
; RUN: %unchanged 'sp-spirv-vector-legalization,spirv-vector-legalization' %s
; RUN: %unchanged 'sp-spirv-pipeline,spirv-pipeline' %s
; RUN: %unchanged 'sp-shader-pipeline,shader-pipeline' %s
; RUN: %unchanged 'sp-print<buffer-access>,print<buffer-access>' %s
; RUN: %unchanged 'sp-promote-buffers<target=offset>,promote-buffers<target=offset>' %s
; RUN: %unchanged 'sp-expand-mulh,expand-mulh' %s
; RUN: %unchanged 'sp-expand-operations,expand-operations' %s
; RUN: %unchanged 'sp-legalize-integers,legalize-integers' %s
; RUN: %unchanged 'sp-dxil-remove-poison,dxil-remove-poison' %s
; RUN: %unchanged 'sp-spirv-break-patterns,spirv-break-patterns' %s
; RUN: not %opt -passes=sp-unheard-of -disable-output %s 2>&1 | FileCheck %s

; CHECK: unknown pass name 'sp-unheard-of'

define i32 @f(i32 %x) {
  ret i32 %x
}
