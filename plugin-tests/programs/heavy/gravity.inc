// Vector arithmetic on values from a buffer.
float4 here = (float)id, force = 0.0f;
for (uint other = 0u; other < input[0]; other++) {
  float4 apart = (float)input[other & 255u] - here;
  apart.yw = apart.yw * 0.5f;
  force += apart / (apart.x * apart.x + apart.y * apart.y + 1.0f);
}
output[id] = (uint)(force.x + force.y + force.z + force.w + 1000.0f);
