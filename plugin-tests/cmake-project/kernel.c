typedef float float4 __attribute__((ext_vector_type(4)));

__attribute__((noinline)) void square(float *values) {
  float4 *vector = (float4 *)values;
  *vector *= *vector;
}
