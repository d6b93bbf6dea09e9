//! The operations that reinterpret bits, or that work on the bytes and halves of words.

use itertools::Itertools;

use super::super::types::{I32, Type};
use super::Form::{self, Scalar, Vector};
use super::{Data, Shader, floats, integers, op};

const I16: Type = Type::Int(16);

/// The number that the low bits of a half stand for.
fn half_value(bits: i64) -> f64 {
    let (exponent, mantissa) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let size = match exponent {
        0 => mantissa * 2f64.powi(-24),
        31 if mantissa == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + mantissa) * 2f64.powi(exponent - 25),
    };
    if bits & 0x8000 == 0 { size } else { -size }
}

fn bytes(word: i64, is_signed: bool) -> [i64; 4] {
    (word as u32)
        .to_le_bytes()
        .map(|byte| if is_signed { (byte as i8).into() } else { byte.into() })
}

fn word(number: i64) -> Data {
    integers(Scalar, &I32, &[number])
}

impl Shader {
    pub(super) fn packed(&mut self) {
        for form in self.forms(op(109)) {
            self.bit_casts(form);
            self.half_conversions(form);
        }
        self.byte_vectors();
        self.sums();
    }

    /// Bits of finite halves, subnormal ones often.
    fn finite_halves(&mut self, count: usize) -> Vec<i64> {
        let mut half = || {
            let limit = self.w.pick(&[0x800, 0x7c00]);
            self.w.rng.i64(0..limit) | self.w.pick(&[0, 0x8000])
        };
        (0..count).map(|_| half()).collect()
    }

    fn bit_casts(&mut self, form: Form) {
        let halves = self.finite_halves(form.count());
        let numbers = halves.iter().map(|&bits| half_value(bits)).collect_vec();
        let words = numbers.iter().map(|&number| (number as f32).to_bits().into()).collect_vec();
        for (float, bits, [to_float, to_signed, to_unsigned]) in [
            (Type::Float, integers(form, &I32, &words), [109, 112, 114]),
            (Type::Half, integers(form, &I16, &halves), [110, 113, 115]),
        ] {
            let both = [floats(form, &float, &numbers), bits];
            self.check(op(to_float), &both[1..], &both[0]);
            self.check(op(to_signed), &both[..1], &both[1]);
            self.check(op(to_unsigned), &both[..1], &both[1]);
        }

        let doubles = numbers.iter().map(|number| number / 3.0).collect_vec();
        let words = [0, 32].map(|shift| {
            integers(
                form,
                &I32,
                &doubles.iter().map(|it| (it.to_bits() >> shift) as i64).collect_vec(),
            )
        });
        let doubles = [floats(form, &Type::Double, &doubles)];
        self.check(op(108), &words, &doubles[0]);
        self.check_with_outputs(("op.", 114), &doubles, None, &words);
    }

    fn half_conversions(&mut self, form: Form) {
        let mut halves = self.finite_halves(form.count());
        halves[0] = self.w.pick(&[halves[0], 0x7c00, 0xfc00, 0x7e00, 0x7bff]);
        let exact = halves.iter().map(|&bits| half_value(bits) as f32).collect_vec();

        // The result is checked as bits, since subnormal halves are all near each other.
        let noisy = halves.iter().map(|bits| bits | 0x1234_0000).collect_vec();
        let operand = self.operand(&integers(form, &I32, &noisy));
        let [float, integer] = [Type::Float, I32].map(|element| self.type_of(form, &element));
        let widened = self.call(op(141), &float, &[&operand]);
        let bits = self.call(op(114), &integer, &[&widened]);
        self.expect(
            &bits,
            &integers(form, &I32, &exact.iter().map(|it| it.to_bits().into()).collect_vec()),
        );

        // Anything short of the next half goes back to this one.
        let beyond = |(&bits, &number): (&i64, &f32)| match bits {
            0x7bff => 1048576.0,
            _ if bits & 0x7fff >= 0x7bff => number.into(),
            _ => 0.25 * f64::from(number) + 0.75 * half_value(bits + 1),
        };
        let beyond = halves.iter().zip(&exact).map(beyond).collect_vec();
        for numbers in [exact.iter().map(|&number| number.into()).collect(), beyond] {
            self.check(
                op(142),
                &[floats(form, &Type::Float, &numbers)],
                &integers(form, &I32, &halves),
            );
        }
    }

    /// The forms of `pack` and `unpack`.
    fn byte_vectors(&mut self) {
        let ty = self.w.pick(&[I32, I16]);
        let numbers = [(); 4].map(|()| self.w.rng.i64(-300..300));
        for (opcode, low, high) in
            [(170, -128, 127), (171, 0, 255), (172, -300, 300), (173, -300, 300)]
        {
            let packed = u32::from_le_bytes(numbers.map(|number| number.clamp(low, high) as u8));
            self.check(op(opcode), &[integers(Vector(4), &ty, &numbers)], &word(packed.into()));
        }
        for (opcode, is_signed, ty) in
            [(217, true, I16), (218, true, I32), (219, false, I16), (220, false, I32)]
        {
            let packed = self.w.rng.i64(..);
            self.check(
                op(opcode),
                &[word(packed)],
                &integers(Vector(4), &ty, &bytes(packed, is_signed)),
            );
        }
    }

    /// `dot4add`, `msad4` and `AddUint64`.
    fn sums(&mut self) {
        let [a, b] = [(); 2].map(|()| self.w.rng.i64(..));
        for (opcode, is_signed) in [(136, true), (137, false)] {
            let products =
                bytes(a, is_signed).into_iter().zip(bytes(b, is_signed)).map(|(a, b)| a * b);
            self.check(op(opcode), &[a, b, 7].map(word), &word(7 + products.sum::<i64>()));
        }

        let (reference, starts) = (a & !(0xff << (8 * self.w.rng.u32(..4))), [1, 20, 300, 4000]);
        let sums = [0, 1, 2, 3].map(|at| {
            let pairs = bytes(reference, false).into_iter().zip(bytes(b >> (8 * at), false));
            starts[at] + pairs.filter(|pair| pair.0 != 0).map(|(a, b)| (a - b).abs()).sum::<i64>()
        });
        let words = |numbers: &[i64]| {
            let words = numbers.iter().flat_map(|&number| [number, number >> 32]).collect_vec();
            integers(Vector(words.len()), &I32, &words)
        };
        let [starts, sums] = [starts, sums].map(|numbers| integers(Vector(4), &I32, &numbers));
        self.check(op(166), &[word(reference), words(&[b]), starts], &sums);

        self.check(op(1), &[words(&[a]), words(&[b])], &words(&[a.wrapping_add(b)]));
        self.check(op(1), &[words(&[a, -1]), words(&[0, 1])], &words(&[a, 0]));
    }
}
