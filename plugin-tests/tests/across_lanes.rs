//! The intrinsics that work across lanes give known values on lavapipe, on PoCL and for DXIL.
//!
//! The host cannot run most of them, so each case comes with its answer.

use std::convert::identity;

use anyhow::{Context, Result};
use plugin_tests::case::all_hold;
use plugin_tests::drivers::can_run;
use plugin_tests::fault::same_words;
use plugin_tests::generate::operations::{Number, Operations};
use plugin_tests::kernel::Kernel;
use plugin_tests::{Target, Toolchain, require_llvm};

const BOOL: Number = Number::int(1);
const WORD: Number = Number::int(32);

/// Each case is a row and its results.
fn check<Word: Copy, const IN: usize, const OUT: usize>(
    it: &Operations,
    targets: &[Target],
    bits: fn(Word) -> u32,
    cases: &[([Word; IN], [Word; OUT])],
) -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let rows: Vec<_> = cases.iter().map(|case| case.0.map(bits)).collect();
    let expected: Vec<_> = cases.iter().flat_map(|case| case.1.map(bits)).collect();
    all_hold(targets.iter().filter(|&&target| can_run(target)), |&target| {
        let actual = it.kernel().run(&toolchain, target, &rows)?;
        same_words(&expected, &actual.concat()).with_context(|| format!("on {target:?}"))
    })
}

/// `%a` and `%b` have four words each, and `%mask` is the low bits of the word after them.
fn four_lanes() -> Operations {
    let mut it = Operations::new(WORD.vector(4));
    it.read("%a", it.ty);
    it.read("%b", it.ty);
    it.read("%bits", Number::int(4));
    it.add("%mask = bitcast i4 %bits to B");
    it
}

/// SPIR-V has instructions for these, so only DXIL gets the formulas.
#[test]
fn geometry_follows_its_formulas() -> Result<()> {
    let float = Number::float(32);
    let mut it = Operations::new(float.vector(2));
    it.read("%incident", it.ty);
    it.read("%normal", it.ty);
    it.read("%eta", float);
    it.show_as(float, "call float @llvm.spv.length(T %incident)");
    it.add("%scaled = fmul T %normal, #8.0");
    it.show_as(float, "call float @llvm.spv.distance(T %incident, T %scaled)");
    it.show("call T @llvm.spv.reflect(T %incident, T %normal)");
    it.show("call T @llvm.spv.refract(T %incident, T %normal, float %eta)");
    it.show("call T @llvm.spv.faceforward(T #5.0, T %incident, T %normal)");
    let cases = [
        // The ray passes unbent.
        ([3.0, -4.0, 0.0, 1.0, 1.0], [5.0, 153_f32.sqrt(), 3.0, 4.0, 3.0, -4.0, 5.0, 5.0]),
        // It bends: 1 - 0.25 * (1 - 49) is 13, and the other terms are exact.
        (
            [7.0, 0.0, 1.0, 0.0, 0.5],
            [7.0, 1.0, -7.0, 0.0, 3.5 - (3.5 + 13_f32.sqrt()), 0.0, -5.0, -5.0],
        ),
        // It is reflected totally.
        ([6.0, 0.0, 0.0, 1.0, 2.0], [6.0, 10.0, 6.0, 0.0, 0.0, 0.0, -5.0, -5.0]),
    ];
    check(&it, &[Target::Dxil], f32::to_bits, &cases)
}

#[test]
fn searches_find_the_right_lanes() -> Result<()> {
    let mut it = four_lanes();
    it.show_as(WORD, "call i32 @llvm.experimental.cttz.elts.i32.v4i1(B %mask, i1 false)");
    it.show_as(
        WORD,
        "call i32 @llvm.experimental.vector.extract.last.active(T %a, B %mask, i32 99)",
    );
    it.show_lanes(BOOL, "call B @llvm.experimental.vector.match(T %a, T %b, B %mask)");
    it.show_lanes(BOOL, "call B @llvm.get.active.lane.mask(i32 %in0, i32 %in4)");
    let cases = [
        ([1, 2, 3, 4, 4, 9, 2, 1, 0b0110], [1, 3, 0, 1, 0, 0, 1, 1, 1, 0]),
        ([5, 6, 7, 8, 5, 6, 7, 8, 0], [4, 99, 0, 0, 0, 0, 0, 0, 0, 0]),
        ([!1, 0, 7, 8, !0, 8, 0, 0, 0b1111], [0, 8, 0, 1, 0, 1, 1, 0, 0, 0]),
    ];
    check(&it, &Kernel::TARGETS, identity, &cases)
}

#[test]
fn histogram_counts_a_bucket_once_for_each_lane() -> Result<()> {
    let mut it = four_lanes();
    it.add(
        "%buckets = alloca [4 x i32]
         store T %b, ptr %buckets, align 4
         %places = getelementptr i32, ptr %buckets, T %a
         call void @llvm.experimental.vector.histogram.add(<4 x ptr> %places, i32 10, B %mask)",
    );
    it.show("load T, ptr %buckets, align 4");
    let cases = [([2, 0, 2, 3, 1, 2, 3, 4, 0b0111], [11, 2, 23, 4])];
    check(&it, &Kernel::TARGETS, identity, &cases)
}

#[test]
fn predicated_moves_count_from_the_vector_length() -> Result<()> {
    let mut it = four_lanes();
    it.read("%length", WORD);
    it.add("%all = icmp eq T %a, %a");
    let calls = [
        "reverse(T %a, B %all, i32 %length)",
        "splice(T %a, T %b, i32 1, B %all, i32 %length, i32 3)",
        "splice(T %a, T %b, i32 -1, B %all, i32 %length, i32 3)",
    ];
    // The lanes past the length are poison.
    for call in calls {
        let moved = it.compute(&format!("call T @llvm.experimental.vp.{call}"));
        it.show_as(
            WORD.vector(3),
            &format!("shufflevector T {moved}, T poison, <3 x i32> <i32 0, i32 1, i32 2>"),
        );
    }
    let cases = [
        ([1, 2, 3, 4, 5, 6, 7, 8, 0, 3], [3, 2, 1, 2, 3, 5, 3, 5, 6]),
        ([1, 2, 3, 4, 5, 6, 7, 8, 0, 4], [4, 3, 2, 2, 3, 4, 4, 5, 6]),
    ];
    check(&it, &Kernel::TARGETS, identity, &cases)
}

#[test]
fn strided_and_masked_accesses_touch_only_lanes_that_are_on() -> Result<()> {
    let mut it = four_lanes();
    it.add(
        "%words = alloca [8 x i32]
         %upper = getelementptr i32, ptr %words, i32 4
         %last = getelementptr i32, ptr %words, i32 7
         store T %b, ptr %words, align 4
         store T %b, ptr %upper, align 4
         call void @llvm.experimental.vp.strided.store(T %a, ptr align 4 %words, i32 8, B %mask, i32 3)
         %all = icmp eq T %a, %a",
    );
    it.show("call T @llvm.masked.load(ptr align 4 %words, B %mask, T #99)");
    it.show("call T @llvm.experimental.vp.strided.load(ptr align 4 %last, i32 -4, B %all, i32 4)");
    let cases = [
        ([1, 2, 3, 4, 5, 6, 7, 8, 0b1111], [1, 6, 2, 8, 8, 7, 6, 3]),
        ([1, 2, 3, 4, 5, 6, 7, 8, 0b0110], [99, 6, 2, 99, 8, 7, 6, 3]),
        ([1, 2, 3, 4, 5, 6, 7, 8, 0b0001], [1, 99, 99, 99, 8, 7, 6, 5]),
    ];
    check(&it, &Kernel::TARGETS, identity, &cases)
}

/// Only a later LLVM knows these.
#[test]
fn bits_are_deposited_and_extracted_by_a_mask() -> Result<()> {
    let mut it = Operations::new(WORD);
    it.define("declare i32 @llvm.pdep.i32(i32, i32)\ndeclare i32 @llvm.pext.i32(i32, i32)");
    it.show("call T @llvm.pdep.i32(T %in0, T %in1)");
    it.show("call T @llvm.pext.i32(T %in0, T %in1)");
    let cases = [([0x1234_5678, 0xff00_fff0], [0x4500_6780, 0x1_2567]), ([!0, 0], [0, 0])];
    check(&it, &Kernel::TARGETS, identity, &cases)
}
