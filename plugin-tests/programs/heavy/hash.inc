// Integer arithmetic, and branches that depend on it.
uint state = id, other = 1u;
for (uint step = 0u; step < input[0]; step++) {
  state = (state ^ (state >> 15)) * 2246822519u + step;
  if ((state & 3u) == 0u)
    other += input[state >> 24];
  else
    other = other * 5u + (state >> 7);
}
output[id] = state ^ other;
