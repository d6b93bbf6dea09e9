// A loop with a test and an early exit in each round.
float real = (float)(id % 256u) / 128.0f - 1.5f, imaginary = (float)(id / 256u) / 128.0f - 1.0f;
float x = 0.0f, y = 0.0f;
uint rounds = 0u;
for (uint limit = input[0] * 4u; rounds < limit; rounds++) {
  float next = x * x - y * y + real;
  y = 2.0f * x * y + imaginary;
  x = next;
  if (x * x + y * y > 4.0f)
    break;
}
output[id] = rounds;
