#include <stdio.h>

void square(float *values);

int main(void) {
  _Alignas(16) static float values[4] = {1, 2, 3, 4};
  square(values);
  for (int lane = 0; lane < 4; lane++)
    printf("%g ", values[lane]);
}
