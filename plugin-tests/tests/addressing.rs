//! Short shaders whose addresses the optimizer disguises give the right values on lavapipe.
//!
//! `lli` cannot judge these: it takes an index out of its range for plain arithmetic.

use anyhow::{Context, Result, ensure};
use plugin_tests::case::all_hold;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, require_llvm};

/// Runs `body` in four threads, which must return `expected`. `In[k]` is `k`, and thread `id` has
/// `x` = `id`, but the optimizer knows neither.
fn check(globals: &str, body: &str, expected: [u32; 4]) -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let source = format!(
        "[[vk::binding(0)]] RWStructuredBuffer<int> In;
         [[vk::binding(1)]] RWStructuredBuffer<int> Out;
         {globals}
         int result(uint id, int x) {{ {body} }}
         [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {{ Out[id] = result(id, In[id]); }}"
    );
    let buffers = vec![Buffer::Storage((0..64).collect()), Buffer::Storage(vec![u32::MAX; 4])];
    let dispatch = Dispatch { buffers, groups: 1, threads: 4 };
    let run = |level| {
        let spirv = Spirv::from_source(
            &toolchain,
            Target::Vulkan,
            &source,
            &[level, "-Xclang", "-fnative-int16-type", "-Xclang", "-fnative-half-type"],
        )?;
        let found = &spirv.run(&dispatch)?[1];
        ensure!(*found == expected, "found {found:?}, not {expected:?}");
        Ok(())
    };
    all_hold(["-O0", "-O2"], |level| run(level).context(level))
}

/// The optimizer moves the -1 into the offset of the row, which then points into row 0.
#[test]
fn index_minus_one_stays_in_its_row() -> Result<()> {
    let body = "
        int m[2][4];
        for (int k = 0; k < 8; k++) m[k / 4][k % 4] = In[10 + k];
        x = In[x + 1];
        return m[1][x - 1];";
    check("", body, [14, 15, 16, 17])
}

#[test]
fn index_minus_one_stays_in_its_field() -> Result<()> {
    let body = "
        Pair s;
        for (int k = 0; k < 4; k++) { s.a[k] = In[10 + k]; s.b[k] = In[20 + k]; }
        x = In[x + 1];
        return s.b[x - 1];";
    check("struct Pair { int a[4]; int b[4]; };", body, [20, 21, 22, 23])
}

/// The optimizer loads once, through a choice of the two pointers.
#[test]
fn choice_of_an_element_or_a_scalar_reads_the_chosen_one() -> Result<()> {
    let body = "
        list[id] = In[10 + id];
        if (id == 0) single = In[40];
        GroupMemoryBarrierWithGroupSync();
        return x > 1 ? list[x] : single;";
    check("groupshared int list[4]; groupshared int single;", body, [40, 40, 12, 13])
}

#[test]
fn choice_of_a_field_reads_the_chosen_one() -> Result<()> {
    let body = "
        Pair s;
        for (int k = 0; k < 4; k++) { s.a[k] = In[10 + k]; s.b[k] = In[20 + k]; }
        return (x & 1) != 0 ? s.a[x] : s.b[x];";
    check("struct Pair { int a[4]; int b[4]; };", body, [20, 11, 22, 13])
}

/// Reading the lane back from `latest` would give that of whichever thread stored last.
#[test]
fn thread_keeps_its_own_lane_after_sharing_the_vector() -> Result<()> {
    let body = "
        int4 own = int4(In[10 + id], In[20 + id], In[30 + id], In[40 + id]) + 100;
        latest = own;
        return own[x];";
    check("groupshared int4 latest;", body, [110, 121, 132, 143])
}

/// The branch for the chosen pointer splits the header of a loop that has a convergence token.
#[test]
fn wave_loop_through_a_chosen_pointer_runs_until_every_thread_is_done() -> Result<()> {
    // The longest walk is 7, 4, 2, 1, 0.
    let body = "
        low[id] = In[id] / 2;
        high[id] = In[id] > 2 ? In[4] : In[2];
        GroupMemoryBarrierWithGroupSync();
        int n = high[x] + x, rounds = 0;
        while (WaveActiveAnyTrue(n != 0)) {
          n = n > 3 ? high[n & 3] : low[n & 3];
          rounds++;
        }
        return rounds;";
    check("groupshared int low[4]; groupshared int high[4];", body, [4; 4])
}

/// clang says that each lane is aligned, though in a packed struct it need not be.
#[test]
fn lane_in_a_packed_struct_is_stored_where_it_lies() -> Result<()> {
    let body = "
        Item items[2][3] = {FOUR, FOUR, FOUR, FOUR, FOUR, FOUR};
        items[In[0]][In[2]] = items[In[1]][In[1]];
        items[In[1]][x % 3].lanes[In[x + 1] - 1] = 9;
        return items[In[2] - 1][x % 3].halves[2] * 10 + items[1][x % 3].lanes[x];";
    let globals =
        "struct Item { uint16_t halves[3]; uint4 lanes; };\n#define FOUR 4, 4, 4, 0, 0, 0, 0\n";
    check(globals, body, [49; 4])
}

#[test]
fn local_static_gets_its_first_value_once() -> Result<()> {
    let globals = "int next(int first) { static int count = first; return count++; }";
    check(
        globals,
        "int a = next(x); if (x > 1) next(50); return 10 * a + next(70);",
        [1, 12, 24, 35],
    )
}
