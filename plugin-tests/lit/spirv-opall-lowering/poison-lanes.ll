; In a chain of selects a true lane hides a later one that is poison. An `or` does not, so each piece
; of a wide mask is frozen before the pieces are joined.
;
; RUN: %lower spirv-opall-lowering %s | FileCheck %s
; RUN: %opt -S %s -passes='spirv-opall-lowering,always-inline,function(instcombine,dxil-scalarizer,instcombine)' \
; RUN:   | FileCheck %s --check-prefix=FOLDED

target triple = "spirv-unknown-vulkan1.3-compute"

define internal i1 @any_of(<6 x i1> %mask) alwaysinline {
; CHECK-LABEL: define {{.*}}@any_of(
; CHECK: [[LOW:%.*]] = freeze <4 x i1>
; CHECK: [[HIGH:%.*]] = freeze <4 x i1>
; CHECK-NEXT: or <4 x i1> [[LOW]], [[HIGH]]
  %lane0 = extractelement <6 x i1> %mask, i32 0
  %lane1 = extractelement <6 x i1> %mask, i32 1
  %lane2 = extractelement <6 x i1> %mask, i32 2
  %lane3 = extractelement <6 x i1> %mask, i32 3
  %lane4 = extractelement <6 x i1> %mask, i32 4
  %lane5 = extractelement <6 x i1> %mask, i32 5
  %two = select i1 %lane0, i1 true, i1 %lane1
  %three = select i1 %two, i1 true, i1 %lane2
  %four = select i1 %three, i1 true, i1 %lane3
  %five = select i1 %four, i1 true, i1 %lane4
  %six = select i1 %five, i1 true, i1 %lane5
  ret i1 %six
}

define i1 @true_before_poison() {
; FOLDED-LABEL: define {{.*}}@true_before_poison(
; FOLDED-NEXT: ret i1 true
  %r = call i1 @any_of(<6 x i1> <i1 true, i1 false, i1 poison, i1 false, i1 false, i1 false>)
  ret i1 %r
}
