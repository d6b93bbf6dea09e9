//! Integers of every width give the host's values on lavapipe, on PoCL and for DXIL.

use std::cmp::Ordering;

use anyhow::Result;
use fastrand::Rng;
use itertools::iproduct;
use plugin_tests::case::all_hold;
use plugin_tests::generate::operations::{Number, Operations};
use plugin_tests::kernel::Kernel;
use plugin_tests::{Target, Toolchain, require_llvm};

const BOOL: Number = Number::int(1);
const WORD: Number = Number::int(32);

/// The words of `%a` and `%b`, and a word for `%amount`.
type Tuples = Vec<Vec<Vec<u32>>>;

fn every_pair(bits: usize) -> Tuples {
    let values = 0..1 << bits;
    iproduct!(values.clone(), values)
        .map(|(a, b)| vec![vec![a], vec![b], vec![(a + b) % bits as u32]])
        .collect()
}

/// Numbers at the edges of the range and of each word, and of every magnitude.
fn edges(ty: Number) -> Tuples {
    let mut rng = Rng::with_seed(ty.bits as u64);
    let number = |rng: &mut Rng| -> Vec<u32> {
        let edge = [0, 1, ty.bits - 1, ty.bits, rng.usize(..ty.bits), 32 * rng.usize(..ty.words())]
            [rng.usize(..6)];
        let (below, at, above) = (rng.u8(..3), rng.bool(), rng.bool());
        let mut words = vec![0; ty.words()];
        for bit in 0..ty.bits {
            let is_set = match bit.cmp(&edge) {
                Ordering::Less => below == 1 || (below == 2 && rng.bool()),
                Ordering::Equal => at,
                Ordering::Greater => above,
            };
            words[bit / 32] |= u32::from(is_set) << (bit % 32);
        }
        words
    };
    (0..384)
        .map(|at| vec![number(&mut rng), number(&mut rng), vec![(at % ty.bits) as u32]])
        .collect()
}

/// Also defines `%divisor`, by which every division is defined.
fn operands(ty: Number) -> Operations {
    let mut it = Operations::new(ty);
    it.read("%a", ty);
    it.read("%b", ty);
    it.read("%count", ty.of(WORD));
    let word = ty.of(WORD);
    let cast = ["trunc", "bitcast", "zext"][(ty.bits.cmp(&32) as i32 + 1) as usize];
    it.add(&format!("%amount = {cast} {word} %count to T"));
    it.add(
        "%b.is.zero = icmp eq T %b, #0
         %divisor = select B %b.is.zero, T #-1, T %b
         %by.minus.one = icmp eq T %divisor, #-1
         %halved = lshr T %a, %amount
         %odd = or T %a, #1
         %dividend = select B %by.minus.one, T %odd, T %a",
    );
    it
}

fn instructions(it: &mut Operations) {
    for name in ["add", "sub", "mul", "and", "or", "xor"] {
        it.show(&format!("{name} T %a, %b"));
    }
    for (name, by) in iproduct!(
        ["shl", "lshr", "ashr"],
        ["%amount".to_owned(), format!("#{}", it.ty.bits * 2 / 3)]
    ) {
        it.show(&format!("{name} T %a, {by}"));
    }
    // The only signed division of bools that is defined is that of zero.
    let divisions: &[&str] =
        if it.ty.bits == 1 { &["udiv", "urem"] } else { &["udiv", "urem", "sdiv", "srem"] };
    for name in divisions {
        it.show(&format!("{name} T %dividend, %divisor"));
        if it.ty.bits > 4 {
            it.show(&format!("{name} T %a, #-7"));
            it.show(&format!("{name} T %a, #10"));
        }
    }
    // The operands come with each kind of spare bits.
    it.add("%sum = add T %a, %b\n%signed = ashr T %b, %amount");
    for predicate in ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"] {
        for operands in ["%sum, %halved", "%signed, #-1", "%a, #0"] {
            it.show_lanes(BOOL, &format!("icmp {predicate} T {operands}"));
        }
    }
    for (name, operands) in
        iproduct!(["and", "xor"], ["%signed, %halved", "%signed, #-1", "%sum, #-1"])
    {
        let mixed = it.compute(&format!("{name} T {operands}"));
        it.show(&format!("ashr T {mixed}, %amount"));
    }
    for (bits, source) in iproduct!([1, 7, 32, 40, 96, 130], ["%sum", "%signed"]) {
        let to = it.ty.of(Number::int(bits));
        let casts: &[&str] = match bits.cmp(&it.ty.bits) {
            Ordering::Less => &["trunc"],
            Ordering::Equal => &[],
            Ordering::Greater => &["zext", "sext"],
        };
        for cast in casts {
            it.show_as(to, &format!("{cast} T {source} to {to}"));
        }
    }
}

fn intrinsics(it: &mut Operations) {
    let (bits, is_scalar) = (it.ty.bits, it.ty.lane_count() == 1);
    let mut show = |names: &str, operands: &str| {
        names.split(' ').for_each(|name| it.show(&format!("call T @llvm.{name}({operands})")));
    };
    show("ctpop bitreverse", "T %a");
    show("abs ctlz cttz", "T %a, i1 false");
    show("ctlz cttz", "T %divisor, i1 true");
    show("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat", "T %a, T %b");
    show("sshl.sat ushl.sat", "T %a, T %amount");
    show("fshl fshr", "T %a, T %b, T %halved");
    show("fshl fshr", "T %a, T %b, T #1");
    if bits.is_multiple_of(16) {
        show("bswap", "T %a");
    }
    // The host's back end fails on these for wider integers and for vectors.
    if (2..=32).contains(&bits) && is_scalar {
        let scale = bits / 2;
        show("smul.fix umul.fix smul.fix.sat umul.fix.sat", &format!("T %a, T %b, i32 {scale}"));
        show("sdiv.fix.sat udiv.fix.sat", &format!("T %a, T %divisor, i32 {scale}"));
        show("sdiv.fix udiv.fix", "T %dividend, T %divisor, i32 0");
        show("clmul", "T %a, T %b");
    }
    for name in ["scmp", "ucmp"] {
        let result = it.ty.of(Number::int(2));
        it.show_as(result, &format!("call {result} @llvm.{name}(T %a, T %b)"));
    }
    for name in ["sadd", "uadd", "ssub", "usub", "smul", "umul"] {
        it.show_pair(BOOL, &format!("{name}.with.overflow(T %a, T %b)"));
    }
    if !is_scalar {
        for name in ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"] {
            it.show_as(
                Number::int(bits),
                &format!("call i{bits} @llvm.vector.reduce.{name}(T %a)"),
            );
        }
    }
}

/// A phi around a loop, a switch, and an internal function with a struct.
fn control_flow(it: &mut Operations) {
    it.define(
        "define internal { T, [2 x T] } @step({ [1 x T], B } %pair, T %by) noinline {
           %x = extractvalue { [1 x T], B } %pair, 0, 0
           %flag = extractvalue { [1 x T], B } %pair, 1
           %product = mul T %x, %by
           %chosen = select B %flag, T %x, T %product
           %first = insertvalue { T, [2 x T] } zeroinitializer, T %chosen, 0
           %result = insertvalue { T, [2 x T] } %first, T %product, 1, 1
           ret { T, [2 x T] } %result
         }",
    );
    it.add(
        "br label %loop
         loop:
         %round = phi i32 [ 0, %entry ], [ %next, %loop ]
         %state = phi { T, [2 x T] } [ zeroinitializer, %entry ], [ %stepped, %loop ]
         %last = extractvalue { T, [2 x T] } %state, 1, 1
         %total = add T %last, %a
         %flag = icmp slt T %total, %b
         %half = insertvalue { [1 x T], B } poison, T %total, 0, 0
         %pair = insertvalue { [1 x T], B } %half, B %flag, 1
         %stepped = call { T, [2 x T] } @step({ [1 x T], B } %pair, T %b)
         %next = add i32 %round, 1
         %again = icmp ult i32 %next, 3
         br i1 %again, label %loop, label %done
         done:",
    );
    it.show("extractvalue { T, [2 x T] } %stepped, 0");
    if it.ty.lane_count() == 1 {
        it.add(
            "%key = add T %a, %b
             switch T %key, label %join [ T 0, label %zero T -1, label %ones ]
             zero: br label %join
             ones: br label %join
             join:
             %case = phi T [ %a, %done ], [ -1, %zero ], [ %halved, %ones ]",
        );
        it.show("freeze T %case");
    }
}

/// Stores over the start of a second value, so that a byte too many or too few shows.
fn memory(it: &mut Operations) {
    let all = Number::int(it.ty.bits * it.ty.lane_count());
    it.define("@table = internal constant [2 x { i1, T }] [{ i1, T } { i1 true, T #-1 }, { i1, T } zeroinitializer]");
    it.add(
        "%index = trunc i32 %in0 to i1
         %wide.index = zext i1 %index to i7
         %entry.flag = getelementptr [2 x { i1, T }], ptr @table, i32 0, i7 %wide.index, i32 0
         %entry.value = getelementptr [2 x { i1, T }], ptr @table, i32 0, i7 %wide.index, i32 1
         %slots = alloca [2 x T]
         %second = getelementptr T, ptr %slots, i32 1
         %picked = getelementptr T, ptr %slots, i7 %wide.index
         store T %b, ptr %second
         store T %a, ptr %slots",
    );
    it.show_as(BOOL, "load i1, ptr %entry.flag");
    it.show("load T, ptr %entry.value");
    it.show("load T, ptr %picked");
    it.show_as(all, &format!("bitcast T %a to {all}"));
    let bits = it.compute(&format!("bitcast T %b to {all}"));
    let shifted = it.compute(&format!("lshr {all} {bits}, {}", all.bits / 3));
    it.show(&format!("bitcast {all} {shifted} to T"));
}

fn check(types: &[Number], parts: &[fn(&mut Operations)]) -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    all_hold(types, |&ty| {
        let mut it = operands(ty);
        parts.iter().for_each(|part| part(&mut it));
        let tuples = if ty.bits <= 6 { every_pair(ty.bits) } else { edges(ty) };
        it.check(&toolchain, &Kernel::TARGETS, &tuples)
    })
}

fn vectors<const N: usize>(shapes: [(usize, usize); N]) -> [Number; N] {
    shapes.map(|(lanes, bits)| Number::int(bits).vector(lanes))
}

#[test]
fn every_operation_is_right_on_all_values_of_narrow_integers() -> Result<()> {
    check(&[1, 2, 5, 6].map(Number::int), &[instructions, intrinsics])
}

#[test]
fn every_operation_is_right_at_the_widths_of_targets() -> Result<()> {
    check(&[8, 16, 32, 64].map(Number::int), &[instructions, intrinsics])
}

#[test]
fn every_operation_is_right_at_odd_and_wide_widths() -> Result<()> {
    check(&[24, 33, 48, 65, 96, 128, 256].map(Number::int), &[instructions, intrinsics])
}

#[test]
fn every_operation_is_right_on_vectors() -> Result<()> {
    check(&vectors([(4, 1), (3, 5), (2, 32), (2, 65)]), &[instructions, intrinsics])
}

#[test]
fn integers_pass_through_phis_switches_and_signatures() -> Result<()> {
    check(&[1, 2, 8, 32, 33, 96, 128].map(Number::int), &[control_flow])?;
    check(&vectors([(2, 24), (3, 65)]), &[control_flow])
}

#[test]
fn integers_keep_their_bits_in_memory() -> Result<()> {
    check(&[1, 7, 8, 24, 56, 65, 96, 128].map(Number::int), &[memory])?;
    check(&vectors([(4, 1), (3, 5), (8, 4), (4, 8), (2, 24), (2, 128)]), &[memory])
}

#[test]
fn vulkan_finds_the_first_of_64_bits() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let kernel = Kernel::new(
        "%low = zext i32 %in0 to i64
         %high = zext i32 %in1 to i64
         %shifted = shl i64 %high, 32
         %x = or i64 %shifted, %low
         %out0 = call i32 @llvm.spv.firstbitlow(i64 %x)
         %out1 = call i32 @llvm.spv.firstbituhigh(i64 %x)
         %out2 = call i32 @llvm.spv.firstbitshigh(i64 %x)",
    );
    let numbers = [0, -1, 1, 6 << 32, -(6 << 32), -9, i64::MIN, i64::MAX, 0x50_0000_0a00];
    let highest = |x: i64| 63_u32.wrapping_sub(x.leading_zeros());
    let lowest = |x: i64| if x == 0 { u32::MAX } else { x.trailing_zeros() };
    let rows = numbers.map(|x| [x as u32, (x >> 32) as u32]);
    let expected = numbers.map(|x| [lowest(x), highest(x), highest(x ^ x >> 63)]);
    assert_eq!(kernel.run(&toolchain, Target::Vulkan, &rows)?, expected);
    Ok(())
}
