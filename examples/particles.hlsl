// Moves each particle towards its neighbor. The groupshared float3[64] becomes 192 floats, while
// the accesses to the buffer stay whole.

RWStructuredBuffer<float3> Positions : register(u0);
groupshared float3 tile[64];

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  tile[lane] = Positions[id.x];
  GroupMemoryBarrierWithGroupSync();
  float3 toNeighbor = tile[(lane + 1) % 64] - tile[lane];
  Positions[id.x] = tile[lane] + 0.1 * normalize(toNeighbor);
}
