// A compute shader of ordinary size, for the benchmark: tiled lighting with a few point lights.

struct Light {
  float3 position;
  float radius;
  float3 color;
  float strength;
};

StructuredBuffer<Light> Lights : register(t0);
StructuredBuffer<float4> Positions : register(t1);
StructuredBuffer<float4> Normals : register(t2);
RWStructuredBuffer<float4> Colors : register(u0);

static const uint TileLights = 16;
groupshared float3 tilePositions[TileLights];
groupshared float3 tileColors[TileLights];
static const float3 ambient[3] = {float3(0.1, 0.1, 0.2), float3(0.2, 0.2, 0.2), float3(0.1, 0.05, 0)};

float3 shade(float3 position, float3 normal, uint light) {
  float3 toLight = tilePositions[light] - position;
  float3 direction = normalize(toLight);
  float3 halfway = normalize(direction - normalize(position));
  float diffuse = saturate(dot(normal, direction));
  float specular = pow(saturate(dot(normal, halfway)), 32.0);
  return tileColors[light] * (diffuse + specular) / (1 + dot(toLight, toLight));
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  if (lane < TileLights) {
    tilePositions[lane] = Lights[lane].position;
    tileColors[lane] = Lights[lane].color * Lights[lane].strength;
  }
  GroupMemoryBarrierWithGroupSync();

  float4 position = Positions[id.x];
  float4 surface = Normals[id.x];
  float3 normal = normalize(surface.xyz);
  float3 color = ambient[uint(surface.w) % 3];
  for (uint light = 0; light < TileLights; light++)
    color += shade(position.xyz, normal, light);
  if (any(color > 1))
    color = lerp(color / (1 + color), saturate(color), 0.25);
  Colors[id.x] = float4(sqrt(color), 1);
}
