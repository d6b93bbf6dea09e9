// Eight threads update words of a buffer and of groupshared memory at once.

[[vk::binding(0)]] RWStructuredBuffer<uint> Words : register(u0);
[[vk::binding(1)]] RWStructuredBuffer<int> Signed : register(u1);
groupshared uint count;

[numthreads(8, 1, 1)]
void main(uint me : SV_GroupIndex) {
  if (me == 0)
    count = 0;
  GroupMemoryBarrierWithGroupSync();

  uint ticket, old;
  InterlockedAdd(count, 1, ticket);
  InterlockedOr(Words[0], 1u << ticket);
  InterlockedAnd(Words[1], ~(1u << me));
  InterlockedXor(Words[2], me + 1);
  InterlockedMax(Words[3], me << 29);
  // Each value is swapped out once, except the last to be swapped in.
  InterlockedExchange(Words[4], 10, old);
  InterlockedAdd(Words[5], old);
  if (me < 4)
    InterlockedMin(Signed[0], 1 - (int)me);
  else
    InterlockedMax(Signed[1], (int)me - 6);
}
