// How much light a surface gets. `export` keeps the function, so that a test can call it.
export float diffuse(float3 normal, float3 light) {
  return saturate(dot(normalize(normal), light));
}
