// Conversions to double, and one exponent for a whole vector.
long big = upsample((int)x, y) | 1;
put(as_long(convert_double((int)x))), put(as_long(convert_double(x))), put(as_long(convert_double(big)));
put(as_long(convert_double_rtz(big))), put(as_long(convert_double_rtp((ulong)big)));
put(as_long(convert_double2_rtn((long2)(1, big)).y)), put(as_long(convert_double4_rtz((float4)x).z));
put(as_int(ldexp((float4)(1, 2, x, y), (int)id).w)), put(as_long(ldexp((double2)(x, 3), -(int)id).x));
