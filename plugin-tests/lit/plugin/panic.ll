; A panic ends in a diagnostic and a failure, and leaves no output file.
;
; RUN: %refuse trigger-panic %s | FileCheck %s

; CHECK: shader-passes: internal error in trigger-panic; please report it with the input
