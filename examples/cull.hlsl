// Copies each point to one of two buffers.
RWStructuredBuffer<float4> Points : register(u0);
RWStructuredBuffer<float4> Inside : register(u1);
RWStructuredBuffer<float4> Outside : register(u2);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float4 p = Points[id.x];
  if (all(abs(p) < 1))
    Inside[id.x] = p;
  else
    Outside[id.x] = p;
}
