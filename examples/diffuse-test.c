// Tests the function of diffuse.hlsl on the CPU.
#include <math.h>
#include <stdio.h>

typedef float float3 __attribute__((ext_vector_type(3)));

float diffuse(float3 normal, float3 light);

static int is_right(const char *name, float3 normal, float expected) {
  float found = diffuse(normal, (float3){0, 0, 1});
  printf("%s: %.2f\n", name, found);
  return fabsf(found - expected) < 0.001f;
}

int main(void) {
  int right = is_right("facing", (float3){0, 0, 5}, 1.0f);
  right &= is_right("tilted", (float3){0, 3, 4}, 0.8f);
  right &= is_right("behind", (float3){0, 0, -1}, 0.0f);
  return !right;
}
