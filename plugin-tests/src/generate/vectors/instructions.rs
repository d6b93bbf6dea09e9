//! Steps that use LLVM's instructions.

use super::{Step, Vectors};
use crate::generate::types::{BOOL, I32, Type, Value, int};

pub const STEPS: &[Step] = &[
    integer_arithmetic,
    integer_arithmetic,
    division,
    shift,
    float_arithmetic,
    comparison,
    selection,
    conversion,
    conversion,
    freeze,
    shuffle,
    shuffle,
    bitcast,
    bitcast,
    extract,
    insert,
    index_out_of_range,
    all_or_any,
    high_product,
];

fn integer_arithmetic(v: &mut Vectors) -> Value {
    let ty = v.integer_type();
    let [left, right] = v.operands(&ty);
    let operation = v.w.pick(&["add", "sub", "mul", "and", "or", "xor"]);
    v.w.binary(operation, &left, &right)
}

fn division(v: &mut Vectors) -> Value {
    let ty = v.native_integer_type();
    let (dividend, divisor) = (v.operand(&ty), v.divisor(&ty));
    let operation = v.w.pick(&["udiv", "sdiv", "urem", "srem"]);
    v.w.binary(operation, &dividend, &divisor)
}

fn shift(v: &mut Vectors) -> Value {
    let ty = v.integer_type();
    let value = v.operand(&ty);
    let amount = v.small_integers(&ty, (1 << ty.scalar().bits().ilog2()) - 1);
    let operation = v.w.pick(&["shl", "lshr", "ashr"]);
    v.w.binary(operation, &value, &amount)
}

fn float_arithmetic(v: &mut Vectors) -> Value {
    let ty = v.float_type();
    let [left, right] = v.operands(&ty);
    match v.w.pick(&["fadd", "fsub", "fmul", "fdiv", "frem", "fneg"]) {
        "fneg" => v.w.emit(&ty, format!("fneg {left}")),
        operation => v.w.binary(operation, &left, &right),
    }
}

fn comparison(v: &mut Vectors) -> Value {
    let ty = v.any_type();
    let [left, right] = v.operands(&ty);
    let predicate = v.w.pick(if ty.is_float() {
        &["oeq", "one", "olt", "oge", "ord", "une", "ugt", "uno"]
    } else {
        &["eq", "ne", "ult", "uge", "ugt", "slt", "sle", "sgt"]
    });
    v.w.compare(predicate, &left, &right)
}

fn selection(v: &mut Vectors) -> Value {
    let ty = v.any_type();
    let [yes, no] = v.operands(&ty);
    let condition = if v.w.one_in(3) { v.operand(&BOOL) } else { v.mask_for(&ty) };
    v.w.select(&condition, &yes, &no)
}

fn conversion(v: &mut Vectors) -> Value {
    let value = v.any_operand();
    let ty = value.ty.with_scalar(v.any_type().scalar());
    let widens = ty.bits() > value.ty.bits();
    let (operation, value) = match (value.ty.is_float(), ty.is_float()) {
        _ if ty == value.ty => return value,
        (true, true) => (if widens { "fpext" } else { "fptrunc" }, value),
        (false, true) => (v.w.pick(&["sitofp", "uitofp"]), value),
        (false, false) if widens => (v.w.pick(&["sext", "zext"]), value),
        (false, false) => ("trunc", value),
        (true, false) if ty.scalar().bits() < 4 => return value,
        // A number that does not fit would be poison.
        (true, false) => (v.w.pick(&["fptosi", "fptoui"]), v.small_floats(&value.ty)),
    };
    v.w.cast(operation, &value, &ty)
}

/// Only of defined lanes, since `lli` miscompiles the freeze of a partly poison vector.
fn freeze(v: &mut Vectors) -> Value {
    let value = v.any_operand();
    v.w.emit(&value.ty, format!("freeze {value}"))
}

fn shuffle(v: &mut Vectors) -> Value {
    let ty = v.any_type();
    let [left, right] = v.operands(&ty);
    let lanes = v.w.pick(&v.widths);
    let mut mask: Vec<_> = (0..lanes).map(|_| Some(v.w.rng.usize(..2 * ty.count()))).collect();
    if !v.w.one_in(3) {
        return v.w.shuffle(&left, &right, &mask);
    }
    let hole = v.w.rng.usize(..lanes);
    mask[hole] = None;
    let (holed, filling) = (v.w.shuffle(&left, &right, &mask), v.operand(ty.scalar()));
    v.w.with_member(&holed, hole, &filling)
}

impl Vectors {
    /// Any scalar or vector type of exactly `bits` bits.
    pub(super) fn type_of_width(&mut self, bits: usize) -> Type {
        // No `i12`: `lli` loads such lanes with stray high bits.
        let integers = [1, 2, 4, 8, 16, 24, 32, 64].map(Type::Int);
        let lanes = integers.into_iter().chain([Type::Float, Type::Double]);
        let mut types: Vec<_> = lanes
            .filter(|lane| bits.is_multiple_of(lane.bits()) && bits / lane.bits() <= 128)
            .map(|lane| lane.vector(bits / lane.bits()))
            .collect();
        if bits <= 64 {
            types.push(Type::Int(bits));
        }
        if bits == 64 {
            types.push(Type::Double);
        }
        self.w.pick(&types)
    }
}

fn bitcast(v: &mut Vectors) -> Value {
    let source = v.any_operand();
    let mut value = v.w.without_nan(&source);
    let bits = value.ty.bits();
    let (through_integer, ty) = (v.w.one_in(3), v.type_of_width(bits));
    // LLVM folds a constant wrongly if neither count of lanes divides the other.
    let (from, to) = (value.ty.count().max(1), ty.count().max(1));
    if through_integer || (value.is_constant() && from.max(to) % from.min(to) != 0) {
        let whole = v.w.cast("bitcast", &value, &Type::Int(bits));
        value = v.w.binary_with("add", &whole, 1);
    }
    let cast = v.w.cast("bitcast", &value, &ty);
    v.w.without_nan(&cast)
}

/// A constant or run-time index below `lanes`, of any width. Indices are unsigned.
fn lane_index(v: &mut Vectors, lanes: usize) -> Value {
    let bits = v.w.pick(&[1, 2, 8, 16, 32, 32, 64, 128]);
    let index = v.w.rng.usize(..lanes.min(1 << bits.min(16))) as i64;
    let ty = Type::Int(bits);
    if v.w.one_in(3) { ty.number(index) } else { v.w.opaque(&ty, index) }
}

fn extract(v: &mut Vectors) -> Value {
    let vector = v.any_operand();
    let index = lane_index(v, vector.ty.count());
    v.w.extract(&vector, &index)
}

fn insert(v: &mut Vectors) -> Value {
    let mut vector = v.any_operand();
    for _ in 0..v.w.rng.u8(1..4) {
        let (lane, index) = (v.operand(vector.ty.scalar()), lane_index(v, vector.ty.count()));
        vector = v.w.insert(&vector, &lane, &index);
    }
    vector
}

/// The result is poison and is discarded, but the access must harm nothing else.
fn index_out_of_range(v: &mut Vectors) -> Value {
    let vector = v.any_operand();
    let lane = v.operand(vector.ty.scalar());
    let beyond = v.w.pick(&[vector.ty.count() as i64, 100, 1 << 30, -1]);
    let index = if v.w.rng.bool() { I32.number(beyond) } else { v.w.opaque(&I32, beyond) };
    let (poison, kept) = if v.w.rng.bool() {
        (v.w.extract(&vector, &index), lane)
    } else {
        (v.w.insert(&vector, &lane, &index), vector)
    };
    let never = v.w.opaque(&BOOL, 0);
    v.w.select(&never, &poison, &kept)
}

/// The spellings that become `OpAll` and `OpAny`, and some that only resemble them.
fn all_or_any(v: &mut Vectors) -> Value {
    let compared = comparison(v);
    let lanes = compared.ty.count();
    // Random lanes are seldom all alike.
    let mask = match v.w.pick(&[("or", -1), ("and", 0), ("xor", 0)]) {
        ("xor", _) => compared,
        (operation, uniform) => {
            let lane = v.w.opaque(&BOOL, uniform);
            let mostly = v.w.splat(&lane, lanes);
            let (odd, index) = (v.w.opaque_condition(), v.w.rng.usize(..lanes));
            let mostly = v.w.with_member(&mostly, index, &odd);
            v.w.binary(operation, &compared, &mostly)
        }
    };
    match v.w.rng.u8(..4) {
        0 => {
            let name = v.w.pick(&["vector.reduce.and", "vector.reduce.or", "vector.reduce.xor"]);
            v.w.intrinsic(&BOOL, name, &[&mask.ty], &[&mask])
        }
        1 => {
            let bits = v.w.cast("bitcast", &mask, &Type::Int(lanes));
            let (predicate, reference) = (v.w.pick(&["eq", "ne", "slt"]), v.w.rng.i64(-1..=1));
            v.w.compare(predicate, &bits, &bits.ty.number(reference))
        }
        2 => {
            let bits = v.w.cast("bitcast", &mask, &Type::Int(lanes));
            v.w.same_type_intrinsic("ctpop", &[&bits])
        }
        _ => lane_chain(v, &mask),
    }
}

fn lane_chain(v: &mut Vectors, mask: &Value) -> Value {
    let link = v.w.pick(&["and", "or", "select and", "select or"]);
    let skipped = usize::from(v.w.one_in(4));
    let first = v.w.extract(mask, &int(0));
    (1 + skipped..mask.ty.count()).fold(first, |chain, index| {
        let lane = v.w.member(mask, index);
        match link {
            "select and" => v.w.select(&chain, &lane, &BOOL.number(0)),
            "select or" => v.w.select(&chain, &BOOL.number(1), &lane),
            operation => v.w.binary(operation, &chain, &lane),
        }
    })
}

fn high_product(v: &mut Vectors) -> Value {
    let ty = Type::Int(64).vector(v.widths[0]);
    let extension = v.w.pick(&["zext", "sext"]);
    let factors = v.operands::<2>(&ty);
    v.w.high_product(extension, factors.each_ref())
}
