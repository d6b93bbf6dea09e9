//! `expand-mulh`: computes the high half of a 64-bit product from 32-bit pieces.
//!
//! ```llvm
//! %wide = mul i128 %a.zext, %b.zext
//! %shifted = lshr i128 %wide, 64
//! %high = trunc i128 %shifted to i64
//! ```
//!
//! becomes four 64-bit multiplies of halves, as do `llvm.umul.with.overflow.i64` and its signed twin.
//! Afterwards no `i128` multiply of widened 64-bit values is left. A true 128-bit multiply stays.

use crate::ir::intrinsics::{Intrinsic, Math};
use crate::ir::{
    Builder, Compare, Constant, Editor, Filter, Function, Inst, Map, Opcode, Pass, Reason, Type,
    Value,
};
use crate::rewrite::vector::expand::Expansion;

const TOO_WIDE: Reason = Reason { name: "TooWide", text: "an operand may need more than 64 bits" };

/// A 64-bit factor, and how it was widened.
#[derive(Clone, Copy)]
struct Factor {
    value: Value,
    is_signed: bool,
}

#[derive(Clone, Copy)]
struct Product {
    low: Value,
    high: Value,
}

const CANDIDATES: Filter = Filter::of(&[Opcode::Mul]).or(Filter::AGGREGATES);

pub fn run(pass: &mut Pass) {
    pass.rewrite_functions(
        |editor, function| function.instructions(CANDIDATES).any(|inst| is_work(editor, inst)),
        |editor, function| {
            expand_in(editor, function);
            Ok(())
        },
    );
}

fn is_work(editor: &Editor, inst: Inst) -> bool {
    match inst.opcode() {
        Opcode::Mul => inst.ty().scalar().integer_bits() == Some(128),
        _ => overflow_sign(editor, inst).is_some(),
    }
}

fn expand_in(editor: &Editor, function: Function) {
    let (mut halves, mut work) =
        (Halves::default(), editor.instructions_in_order(function, CANDIDATES));
    work.retain(|&inst| is_work(editor, inst));
    for inst in work {
        match overflow_sign(editor, inst) {
            Some(is_signed) => expand_overflow(&editor.before(inst), inst, is_signed),
            None if inst.operands().all(fits) => {
                expand_wide(&editor.before(inst), inst, &mut halves)
            }
            None => editor.remark(inst, "i128 multiply kept", TOO_WIDE),
        }
    }
}

/// Whether a 64-bit multiply with overflow is signed, if `inst` is one.
fn overflow_sign(editor: &Editor, inst: Inst) -> Option<bool> {
    let is_signed = match editor.intrinsic(inst)? {
        Intrinsic::LaneWise(Some(Math::UMulOverflow)) => false,
        Intrinsic::LaneWise(Some(Math::SMulOverflow)) => true,
        _ => return None,
    };
    (inst.operand(0).ty().scalar().integer_bits() == Some(64)).then_some(is_signed)
}

/// How an `i128` is the extension of 64 bits, if it is one.
fn extension(wide: Value) -> Option<Opcode> {
    let is_narrow = |value: Value| value.ty().scalar().integer_bits() <= Some(64);
    let constant = |value: Value| value.splat_value();
    match wide.operator() {
        Some(opcode @ (Opcode::ZExt | Opcode::SExt)) if is_narrow(wide.operand(0)) => Some(opcode),
        Some(Opcode::And) if constant(wide.operand(1)).is_some_and(Value::fits_unsigned) => {
            Some(Opcode::ZExt)
        }
        Some(opcode @ (Opcode::LShr | Opcode::AShr))
            if constant(wide.operand(1)).and_then(Value::as_unsigned) >= Some(64) =>
        {
            Some(if opcode == Opcode::LShr { Opcode::ZExt } else { Opcode::SExt })
        }
        None if wide.is_constant() => {
            let lanes = || {
                (0..wide.ty().lanes().unwrap_or(1))
                    .map(|lane| wide.constant_lane_or_self(lane).unwrap_or(wide))
            };
            lanes()
                .all(Value::fits_unsigned)
                .then_some(Opcode::ZExt)
                .or_else(|| lanes().all(|lane| lane.as_signed().is_some()).then_some(Opcode::SExt))
        }
        _ => None,
    }
}

fn fits(wide: Value) -> bool {
    extension(wide).is_some()
}

fn multiply(builder: &Builder, a: Factor, b: Factor) -> Product {
    use Opcode::*;
    let shift = |is_signed| if is_signed { AShr } else { LShr };
    let upper = |value, is_signed| builder.binary_const(shift(is_signed), value, 32);
    let lower = |value| builder.binary_const(And, value, 0xffff_ffff);
    let (times, plus) = (|x, y| builder.binary(Mul, x, y), |x, y| builder.binary(Add, x, y));
    let (a_high, a_low, b_high, b_low) =
        (upper(a.value, a.is_signed), lower(a.value), upper(b.value, b.is_signed), lower(b.value));
    // Each sum fits 64 bits, and has the sign of the upper half that is in it.
    let first = plus(times(a_high, b_low), upper(times(a_low, b_low), false));
    let second = plus(times(a_low, b_high), lower(first));
    let high =
        plus(plus(times(a_high, b_high), upper(first, a.is_signed)), upper(second, b.is_signed));
    let product = Product { low: times(a.value, b.value), high };
    [product.low, product.high].into_iter().for_each(|half| builder.editor.erase_if_unused(half));
    product
}

fn expand_overflow(builder: &Builder, call: Inst, is_signed: bool) {
    let [a, b] = [0, 1].map(|side| Factor { value: call.operand(side), is_signed });
    let Product { low, high } = multiply(builder, a, b);
    Expansion::Fields(vec![
        low,
        builder.compare(Compare::NE, high, sign_fill(builder, low, is_signed)),
    ])
    .replace(builder, call);
}

fn expand_wide(builder: &Builder, multiplication: Inst, halves: &mut Halves) {
    let (editor, wide) = (builder.editor, multiplication.ty());
    let [a, b] = [0, 1].map(|side| halves.factor(builder, multiplication.operand(side)));
    let product = multiply(builder, a, b);
    // For any use that really needs 128 bits.
    let [low, high] =
        [product.low, product.high].map(|half| builder.cast(Opcode::ZExt, half, wide));
    let whole = builder.binary(Opcode::Or, builder.binary_const(Opcode::Shl, high, 64), low);
    editor.replace(multiplication, whole);
    halves.spread(editor, whole, product);
}

/// The 128-bit values whose halves have been computed.
#[derive(Default)]
struct Halves(Map<Value, Product>);

impl Halves {
    fn factor(&self, builder: &Builder, wide: Value) -> Factor {
        let extend = extension(wide).expect("it was checked");
        let narrow = if wide.operator() == Some(extend) {
            wide.operand(0)
        } else {
            self.0.get(&wide).map_or(wide, |known| known.low)
        };
        Factor {
            value: builder.resize(extend, narrow, word_type(builder, wide)),
            is_signed: extend == Opcode::SExt,
        }
    }

    fn of(&self, builder: &Builder, wide: Value) -> Product {
        self.0.get(&wide).copied().unwrap_or_else(|| {
            if wide.is_constant() {
                let [low, high] = [0, 64].map(|bits| {
                    builder.cast(
                        Opcode::Trunc,
                        builder.binary_const(Opcode::LShr, wide, bits),
                        word_type(builder, wide),
                    )
                });
                return Product { low, high };
            }
            let Factor { value, is_signed } = self.factor(builder, wide);
            Product { low: value, high: sign_fill(builder, value, is_signed) }
        })
    }

    /// Has the users of a 128-bit value read its halves, and their users in turn.
    fn spread(&mut self, editor: &Editor, wide: Value, product: Product) {
        self.0.insert(wide, product);
        let mut pending: Vec<Value> = wide.as_inst().map(|_| wide).into_iter().collect();
        while let Some(wide) = pending.pop() {
            for user in wide.users().filter_map(Value::as_inst).collect::<Vec<_>>() {
                let is_known = |operand: Value| {
                    self.0.contains_key(&operand)
                        || fits(operand)
                        || operand.splat_value().is_some_and(|lane| lane.as_unsigned().is_some())
                };
                if user.is_erased() || self.0.contains_key(&user) || !user.operands().all(is_known)
                {
                    continue;
                }
                if let Some(halves) = self.narrow(&editor.before(user), user) {
                    [halves.low, halves.high, *user]
                        .into_iter()
                        .for_each(|value| editor.erase_if_unused(value));
                    self.0.insert(*user, halves);
                    pending.push(*user);
                }
            }
        }
    }

    /// The halves of a 128-bit result. A narrower result is replaced here.
    fn narrow(&self, builder: &Builder, user: Inst) -> Option<Product> {
        use Opcode::*;
        let (editor, opcode) = (builder.editor, user.opcode());
        let is_narrowing = opcode == Trunc && user.ty().scalar().integer_bits() <= Some(64);
        if !is_narrowing && !matches!(opcode, ICmp | LShr | AShr | Add | Sub | And | Or | Xor) {
            return None;
        }
        let [left, right] =
            [0, user.operand_count() - 1].map(|side| self.of(builder, user.operand(side)));
        [left.low, left.high, right.low, right.high]
            .into_iter()
            .for_each(|half| editor.erase_if_unused(half));
        let (low, high) = (left.low, left.high);
        match opcode {
            Trunc => editor.replace(user, builder.cast(Trunc, low, user.ty())),
            ICmp => {
                let predicate = user.predicate()?;
                let (by_low, by_high) = (
                    builder.compare(predicate.unsigned(), low, right.low),
                    builder.compare(predicate, high, right.high),
                );
                editor.replace(
                    user,
                    builder.select(builder.compare(Compare::EQ, high, right.high), by_low, by_high),
                );
            }
            LShr | AShr => {
                return match user.operand(1).splat_value()?.as_unsigned()? as i64 {
                    bits @ 64..128 => Some(Product {
                        low: builder.binary_const(opcode, high, bits - 64),
                        high: sign_fill(builder, high, opcode == AShr),
                    }),
                    bits @ 1..64 => {
                        let (kept, carried) = (
                            builder.binary_const(LShr, low, bits),
                            builder.binary_const(Shl, high, 64 - bits),
                        );
                        Some(Product {
                            low: builder.binary(Or, kept, carried),
                            high: builder.binary_const(opcode, high, bits),
                        })
                    }
                    _ => None,
                };
            }
            _ => {
                let (new_low, new_high) = (
                    builder.binary(opcode, low, right.low),
                    builder.binary(opcode, high, right.high),
                );
                let carry = match opcode {
                    Add => builder.compare(Compare::ULT, new_low, low),
                    Sub => builder.compare(Compare::ULT, low, right.low),
                    _ => return Some(Product { low: new_low, high: new_high }),
                };
                return Some(Product {
                    low: new_low,
                    high: builder.binary(opcode, new_high, builder.cast(ZExt, carry, low.ty())),
                });
            }
        }
        None
    }
}

fn word_type(builder: &Builder, wide: Value) -> Type {
    wide.ty().with_scalar(builder.editor.module.int(64))
}

/// The upper half of the extension of `low`.
fn sign_fill(builder: &Builder, low: Value, is_signed: bool) -> Value {
    if is_signed { builder.binary_const(Opcode::AShr, low, 63) } else { Constant::zero(low.ty()) }
}
