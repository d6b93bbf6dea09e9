#include <factor.hlsli>

RWStructuredBuffer<uint> Words : register(u0);
groupshared uint seen[2];

[numthreads(2, 1, 1)]
void main(uint me : SV_GroupIndex) {
  seen[me] = Words[me];
  GroupMemoryBarrierWithGroupSync();
  uint word = seen[me ^ 1] * FACTOR;
  FINISH(word)
  Words[me] = word;
}
