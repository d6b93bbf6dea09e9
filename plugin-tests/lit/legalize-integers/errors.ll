; What has no legal form is an error with its source line.
;
; RUN: split-file %s %t
; RUN: %refuse debugify,legalize-integers %t/exported.ll | FileCheck %s --check-prefix=EXPORTED
; RUN: %refuse debugify,legalize-integers %t/uses.ll | FileCheck %s --check-prefix=USES
; RUN: %refuse debugify,legalize-integers %t/huge.ll | FileCheck %s --check-prefix=HUGE

; EXPORTED: :1:{{.*}} in function f{{.*}}: the target has no i24, and it is in a signature that others can see
; USES: :1:{{.*}}: the target has no i128, and it is in a call whose types cannot change
; USES: :2:{{.*}}: the target has no i128, and it is in an atomic access
; USES: :3:{{.*}}: the target has no { i7 }, and it is in a struct or an array that stays whole
; HUGE: :1:{{.*}}: i4097 has more than 4096 bits

;--- exported.ll
target triple = "spirv64-unknown-unknown"
define void @f(i24 %x) {
  ret void
}

;--- uses.ll
target triple = "spirv64-unknown-unknown"
declare i128 @elsewhere()
define void @f(ptr %p) {
  %x = call i128 @elsewhere()
  store atomic i128 %x, ptr %p monotonic, align 16
  store volatile { i7 } zeroinitializer, ptr %p
  ret void
}

;--- huge.ll
target triple = "spirv64-unknown-unknown"
define void @f(ptr %p) {
  store i4097 1, ptr %p
  ret void
}
