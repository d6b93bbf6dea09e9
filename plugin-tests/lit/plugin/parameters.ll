; A mistake in the parameters is an error that lists the valid ones.
;
; RUN: %refuse 'dxil-scalarizer<fast>' %s | FileCheck %s --check-prefix=UNKNOWN

; UNKNOWN: dxil-scalarizer: unknown parameter 'fast'; valid parameters: [no-]load-store, [no-]variable-insert-extract, min-bits=N, max-lanes=N

; RUN: %refuse 'legalize-addressing<fast>' %s | FileCheck %s --check-prefix=NONE

; NONE: unknown parameter 'fast'; it has no parameters

; RUN: %refuse 'spirv-pipeline<min-bits=8>' %s | FileCheck %s --check-prefix=PIPELINE

; PIPELINE: spirv-pipeline: unknown parameter 'min-bits=8'; valid parameters: max-lanes=N

; RUN: %refuse 'print<buffer-access;xml>' %s | FileCheck %s --check-prefix=PRINTER

; PRINTER: unknown parameter 'xml'; valid parameters: [no-]json

; RUN: %refuse 'dxil-scalarizer<min-bits=-1>' %s | FileCheck %s --check-prefix=NUMBER

; NUMBER: min-bits takes a whole number, not '-1'; valid parameters:

; RUN: %refuse 'promote-buffers' %s | FileCheck %s --check-prefix=REQUIRED

; REQUIRED: target is required; valid parameters: target=offset|amdgpu|intel,

; RUN: %refuse 'promote-buffers<target=cpu>' %s | FileCheck %s --check-prefix=CHOICE

; CHOICE: 'cpu' is not a target; valid parameters:

; RUN: %refuse 'promote-buffers<target=offset;bindless>' %s | FileCheck %s --check-prefix=BINDLESS

; BINDLESS: bindless needs target=intel

; RUN: %refuse 'promote-buffers<target=offset;displacement>' %s | FileCheck %s --check-prefix=PROMISE

; PROMISE: displacement needs assume-small-buffers
