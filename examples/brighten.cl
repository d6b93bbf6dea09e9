// Brightens the pixels that are dark in every channel.
// With `--target spirv64` the vectors stay, and the test becomes one SPIR-V instruction.

kernel void brighten(global float4 *pixels, float gain) {
  size_t id = get_global_id(0);
  float4 pixel = pixels[id];
  if (all(pixel < 0.5f))
    pixels[id] = pixel * gain;
}
