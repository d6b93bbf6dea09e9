// Everyday calls of the prelude. Check k writes 1 to word k of Results if it holds, and else 2.
// The numbers come from a buffer, so that nothing is folded: In[i] is i.

[[vk::binding(0)]] RWStructuredBuffer<uint> Results : register(u0);
[[vk::binding(1)]] RWStructuredBuffer<uint> In : register(u1);
[[vk::binding(2)]] cbuffer Constants : register(b2) { uint four; };
groupshared float halves[2];

#define CHECK(...) Results[__COUNTER__] = all(__VA_ARGS__) ? 1u : 2u
#define NEAR(a, b) CHECK(abs((a) - (b)) < 0.001)

[numthreads(1, 1, 1)]
void main() {
  uint two = In[2];
  int minus = -(int)In[3];
  float one = (float)In[1];
  float3 v = float3(1, 2, 3) * one;
  halves[In[1]] = one / 2;

  // Arguments of different types.
  NEAR(pow(v, 2.0), float3(1, 4, 9));
  NEAR(pow(2, v), float3(2, 4, 8));
  NEAR(pow(two, 3), 8);
  NEAR(sqrt(four), 2);
  CHECK(step(1.5, v) == float3(0, 1, 1));
  NEAR(smoothstep(0, 4, v), float3(0.15625, 0.5, 0.84375));
  NEAR(fmod(v, 2.0), float3(1, 0, 1));
  CHECK(max(v - 2, 0) == float3(0, 0, 1));
  CHECK(max(halves[In[1]], 0) == 0.5);
  CHECK(max(minus, 0.5) == 0.5);
  CHECK(min(four, 3) == 3);
  CHECK(min(minus, 4) == -3);
  CHECK(clamp(v, 1.5, 2) == float3(1.5, 2, 2));
  NEAR(lerp(4, v, v.x / 2), float3(2.5, 3, 3.5));
  CHECK(mad(v, 2, 1) == float3(3, 5, 7));
  CHECK(dot(v, 1) == 6);
  NEAR(length(int2(minus, 4)), 5);
  NEAR(distance(v.xy, 0), sqrt(5));
  CHECK(select(v > 1, v, 0) == float3(0, 2, 3));
  CHECK(select(one > 2, 1, 0.5) == 0.5);
  CHECK(saturate(minus) == 0);

  // Matrices.
  float2x2 a, b;
  for (int r = 0; r < 2; r++)
    for (int c = 0; c < 2; c++) {
      a[r][c] = one * (float)(2 * r + c + 1);
      b[r][c] = -one * (float)(2 * r + c + 5);
    }
  float2x2 product = mul(a, b);
  CHECK(float4(product[0][0], product[0][1], product[1][0], product[1][1]) == -float4(19, 22, 43, 50));
  CHECK(mul(a, v.xy) == float2(5, 11));
  CHECK(mul(int2(1, 2), a) == float2(7, 10));
  CHECK(mul(2, a)[1][0] == 6);
  CHECK(mul(v, 2) == float3(2, 4, 6));
  CHECK(mul(v, v) == 14);
  CHECK(mul(one, 3) == 3);
  CHECK(abs(b)[0][1] == 6);
  CHECK(max(a, b)[1][0] == 3);
  CHECK(lerp(a, b, 0.5)[0][1] == -2);
  CHECK(determinant(a) == -2);
  static const float cells[16] = {2, 1, 3, 4, 7, 5, 1, 2, 3, 8, 6, 1, 9, 2, 4, 5};
  float3x3 m3;
  float4x4 m4;
  for (int r = 0; r < 4; r++)
    for (int c = 0; c < 4; c++) {
      m4[r][c] = one * cells[4 * r + c];
      if (r < 3 && c < 3)
        m3[r][c] = m4[r][c];
    }
  CHECK(determinant(m3) == 128);
  CHECK(determinant(m4) == -652);
  CHECK(mul(m4, m4)[1][2] == 40);

  // Several results, and bits.
  float2 turn;
  sincos(one, turn.x, turn.y);
  NEAR(turn, float2(0.84147, 0.5403));
  float3 whole, exponent;
  CHECK(modf(v * -1.25, whole) == float3(-0.25, -0.5, -0.75));
  CHECK(whole == -v);
  CHECK(frexp(3 * v - 6, exponent) == float3(-0.75, 0, 0.75));
  CHECK(exponent == float3(2, 0, 2));
  CHECK(f32tof16(float4(1, -2.5, 1e6, 0.00000095367431640625) * one) == uint4(0x3c00, 0xc100, 0x7bff, 0x10));
  CHECK(isfinite(v));
  NEAR(lit(one / 2, one / 2, 2), float4(1, 0.5, 0.25, 1));
  CHECK(dst(v.xyzz, v.zzyx) == float4(1, 6, 3, 1));
  CHECK(dot4add_u8packed(0x6400ff00 + two, 0x6400ff03, 1) == 1 + 6 + 255 * 255 + 10000);
  CHECK(dot4add_i8packed(0x6400ff00 + two, 0x9c00ff03, 1) == 1 + 6 + 1 - 10000);
  CHECK(asdouble(In[0].xx, uint2(0, 0x40000000)) == double2(0, 2));
  CHECK(WaveGetLaneCount() >= 4 && WaveGetLaneCount() <= 128);
  CHECK(WaveActiveMax(uint2(two, 0x80000000 * In[1])) == uint2(2, 0x80000000));

  In[0] = __COUNTER__;
}
