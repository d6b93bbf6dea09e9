//! HLSL's functions of vectors of a fixed size, in which each lane has a meaning of its own.

use super::call::Kind::{Any, Bits, Float, Integer, Single};
use super::call::{Call, Lowered, Shape, lanes, undefined_for};
use super::floats::pow;
use super::lane_wise::{Unary, alike};
use super::number::{abs, whole};
use crate::ir::Opcode;
use crate::rewrite::formula::Sign;
use crate::rewrite::operation::bytes;

/// The ambient, diffuse and specular terms of lighting.
pub fn lit(call: Call) -> Lowered {
    let [light, half, power] = alike(call.operands()?, Float)?;
    let ([light], half, power) =
        (call.exactly(Float, light)?, call.terms(half)[0], call.terms(power)[0]);
    let (zero, one, is_behind) = (light.like(0.0), light.like(1.0), light.olt(0.0));
    let diffuse = is_behind.select(zero, light);
    lanes([one, diffuse, (is_behind | half.olt(0.0)).select(zero, pow(half, power)), one])
}

/// The distance vector.
pub fn dst(call: Call) -> Lowered {
    let [a, b] = alike(call.operands()?, Any)?;
    let ([_, ay, az, _], [_, by, _, bw]) = (call.exactly(Any, a)?, call.exactly(Any, b)?);
    lanes([whole(ay, 1), ay * by, az, bw])
}

/// `D3DCOLORtoUBYTE4`.
pub fn color_to_bytes(call: Call) -> Lowered {
    // A little over 255, so that a color that came from a byte is not truncated to the one below.
    const SCALE: f64 = 255.001953;
    let [color] = call.operands()?;
    let [x, y, z, w] = call.exactly(Float, color)?;
    lanes([z, y, x, w].map(|lane| (lane * SCALE).cast(Opcode::FpToSi, lane.int_type(32))))
}

/// The dot product of two pairs of halves, computed in floats and added to one.
pub fn dot2add(call: Call) -> Lowered {
    let [a, b, sum] = call.operands()?;
    let ([sum], [ax, ay], [bx, by]) =
        (call.exactly(Single, sum)?, call.exactly(Float, a)?, call.exactly(Float, b)?);
    let [ax, ay, bx, by] =
        [ax, ay, bx, by].map(|half| call.term(call.builder().resize_float(half.value, sum.ty())));
    lanes([sum + (ax * bx + ay * by)])
}

/// Adds 64-bit numbers, each held as a low and a high word.
pub fn add_uint64(call: Call) -> Lowered {
    let [a, b] = alike(call.operands()?, Integer)?;
    if !Shape::of(a.ty())?.count.is_multiple_of(2) {
        return Err(undefined_for(a.ty()));
    }
    let (a, b) = (call.terms(a), call.terms(b));
    lanes(a.chunks(2).zip(b.chunks(2)).flat_map(|(a, b)| {
        let low = a[0] + b[0];
        [low, a[1] + b[1] + low.ult(a[0]).with_bits(low.bits())]
    }))
}

/// Slides four reference bytes along eight others, and at each of four places sums how far they
/// are apart. A reference byte of zero is left out.
pub fn msad4(call: Call) -> Lowered {
    let [reference, source, sums] = call.operands()?;
    let [reference] = call.exactly(Bits(32), reference)?;
    let reference = bytes(reference, Sign::Unsigned).map(|byte| (byte, byte.ne(0)));
    let source = call.exactly::<2>(Bits(32), source)?.map(|word| bytes(word, Sign::Unsigned));
    let places =
        call.exactly::<4>(Integer, sums)?.into_iter().zip(source.as_flattened().windows(4));
    lanes(places.map(|(sum, window)| {
        reference.iter().zip(window).fold(sum.with_bits(32), |sum, (&(wanted, counts), &found)| {
            sum + counts.select(abs(wanted - found), 0)
        })
    }))
}

/// The low bytes of four integers as one word, after `limit` has brought each into range.
pub fn pack(call: Call, limit: Unary) -> Lowered {
    let [integers] = call.operands()?;
    let [x, y, z, w] = call.exactly(Integer, integers)?.map(|lane| limit(lane).with_bits(32));
    lanes([x & 0xff | (y & 0xff) << 8 | (z & 0xff) << 16 | w << 24])
}

pub fn unpack(call: Call, sign: Sign) -> Lowered {
    let [word] = call.operands()?;
    let ([word], result) = (call.exactly(Bits(32), word)?, call.inst().ty());
    let bits = result.scalar().integer_bits().ok_or_else(|| undefined_for(result))?;
    lanes(bytes(word, sign).map(|byte| byte.resize(sign, bits.into())))
}
