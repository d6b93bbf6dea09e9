// Multiplies a point by a 4x4 matrix, which is stored as four columns.

typedef float float4 __attribute__((ext_vector_type(4)));

void transform(float4 *point, const float4 columns[4]) {
  float4 p = *point;
  *point = columns[0] * p.x + columns[1] * p.y + columns[2] * p.z + columns[3] * p.w;
}
