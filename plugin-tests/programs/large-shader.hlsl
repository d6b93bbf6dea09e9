// For the benchmark: it puts as many steps as it wants in `main`, and each has work for most passes.

struct Item {
  float3 place;
  uint flags;
  int2 cells[3];
};

cbuffer Settings : register(b0) {
  float3 weights[4];
  float4x4 turn;
  uint rounds;
};
RWStructuredBuffer<Item> Left : register(u1);
RWStructuredBuffer<Item> Right : register(u2);
RWStructuredBuffer<uint> Out : register(u3);
groupshared uint4 tile[4][8];

uint advance(inout Item item, uint x, uint salt) {
  uint table[2][4] = {{x, salt, x ^ salt, 7}, {x + 1, x * salt, 3, salt >> 2}};
  for (uint i = 0; i < rounds; i++) {
    if (any(item.cells[i % 3] < int2(x, salt)) && (x & 4) != 0)
      break;
    if (item.flags == salt)
      return x;
    item.place += weights[(x + i) & 3] * turn[i & 3][x & 3];
    table[i & 1][x & 3] += tile[x & 3][i & 7][salt & 3];
    x = (x << 5 | x >> 27) + table[x & 1][i & 3];
  }
  uint total = x + salt;
  return (total < x ? ~0u : total) + uint((uint64_t(x) * salt) >> 40);
}

#define STEP(n)                                           \
  {                                                       \
    Item item = Left[x & 63];                             \
    x = advance(item, x, n);                              \
    tile[x & 3][id & 7][n & 3] = x;                       \
    if (x & 1) Left[id] = item; else Right[id] = item;    \
  }

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint x = Out[id];
  // The steps go here.
  Out[id] = x;
}
