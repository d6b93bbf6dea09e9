; Each of DXC's numeric casts reads and writes its elements with the signs that its opcode gives.
;
; RUN: %lower dxc-import %s | FileCheck %s --implicit-check-not=dx.hl.cast

target triple = "dxil-ms-dx"

%class.matrix.short.1.1 = type { [1 x <1 x i16>] }
%class.matrix.float.1.1 = type { [1 x <1 x float>] }

define void @f(%class.matrix.short.1.1 %short, %class.matrix.float.1.1 %float) {
; CHECK-LABEL: define {{.*}}@f(
; CHECK: %signed = sext i16
  %signed = call i32 @dx.hl.cast.default.short(i32 0, %class.matrix.short.1.1 %short)
; CHECK: %unsigned = zext i16
  %unsigned = call i32 @dx.hl.cast.unsignedUnsigned(i32 1, %class.matrix.short.1.1 %short)
; CHECK: %to_signed = fptosi float
  %to_signed = call i32 @dx.hl.cast.default.float(i32 0, %class.matrix.float.1.1 %float)
; CHECK: %to_unsigned = fptoui float
  %to_unsigned = call i32 @dx.hl.cast.toUnsigned(i32 3, %class.matrix.float.1.1 %float)
; CHECK: %wider = fpext float
  %wider = call double @dx.hl.cast.default.double(i32 0, %class.matrix.float.1.1 %float)
  call void @use(i32 %signed, i32 %unsigned, i32 %to_signed, i32 %to_unsigned, double %wider)
  ret void
}

declare i32 @dx.hl.cast.default.short(i32, %class.matrix.short.1.1)
declare i32 @dx.hl.cast.unsignedUnsigned(i32, %class.matrix.short.1.1)
declare i32 @dx.hl.cast.default.float(i32, %class.matrix.float.1.1)
declare i32 @dx.hl.cast.toUnsigned(i32, %class.matrix.float.1.1)
declare double @dx.hl.cast.default.double(i32, %class.matrix.float.1.1)
declare void @use(i32, i32, i32, i32, double)
