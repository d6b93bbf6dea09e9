; A function whose callers are all known takes and returns scalars, and keeps its other attributes.
;
; RUN: %lower dxil-data-scalarization %s | FileCheck %s

define internal fastcc <2 x float> @spread(<2 x float> %v, ptr noalias %p, <1 x i32> %n) noinline {
; CHECK-LABEL: define internal fastcc { float, float } @spread(
; CHECK-SAME: float %v.i0, float %v.i1, ptr noalias %p, i32 %n.i0) #0
; CHECK: ret { float, float }
  ret <2 x float> %v
}

define internal <1 x i32> @inside_a_struct({ i8, <2 x i32> } %s) {
; CHECK-LABEL: define internal i32 @inside_a_struct(i8 %s.i0, i32 %s.i1, i32 %s.i2)
  ret <1 x i32> zeroinitializer
}

define internal void @by_value(ptr byval(<3 x float>) %p) {
; CHECK-LABEL: define {{.*}}@by_value(
; CHECK-SAME: ptr byval([4 x float]) align 16 %p)
  ret void
}

define void @caller(ptr %p) personality ptr @caller {
; CHECK-LABEL: define {{.*}}@caller(
; CHECK-NEXT: tail call fastcc { float, float } @spread(float 1.000000e+00, float 2.000000e+00, ptr nonnull %p, i32 3)
; CHECK: call void @by_value(ptr byval([4 x float]) align 16 %p)
; CHECK: invoke i32 @inside_a_struct(i8 0, i32 0, i32 0)
  %v = tail call fastcc <2 x float> @spread(<2 x float> <float 1.0, float 2.0>, ptr nonnull %p, <1 x i32> <i32 3>)
  call void @by_value(ptr byval(<3 x float>) %p)
  %w = invoke <1 x i32> @inside_a_struct({ i8, <2 x i32> } zeroinitializer) to label %done unwind label %catch
done:
  ret void
catch:
  %e = landingpad i32 cleanup
  ret void
}
