//! Integer code that LLVM's optimizer turns into intrinsics, or into integers of other widths.

/// A function from `uint a, uint b` to `uint`.
pub struct Idiom {
    pub name: &'static str,
    /// In the language that HLSL and OpenCL C share, with `WIDE` for the unsigned type of 64 bits.
    pub body: &'static str,
    pub meaning: fn(u32, u32) -> u32,
}

pub const IDIOMS: &[Idiom] = &[
    Idiom {
        name: "rotated",
        body: "return (a << (b & 31)) | (a >> (-b & 31));",
        meaning: u32::rotate_left,
    },
    Idiom {
        name: "swapped_bytes",
        body: "return (a << 24 | (a & 0xff00) << 8 | (a >> 8 & 0xff00) | a >> 24) ^ b;",
        meaning: |a, b| a.swap_bytes() ^ b,
    },
    Idiom {
        name: "clamped_sum",
        body: "uint sum = a + b; return sum < a ? ~0u : sum;",
        meaning: u32::saturating_add,
    },
    Idiom {
        name: "clamped_difference",
        body: "return a > b ? a - b : 0u;",
        meaning: u32::saturating_sub,
    },
    Idiom {
        name: "clamped_byte_sum",
        body: "int sum = ((int)(a << 24) >> 24) + ((int)(b << 24) >> 24); \
               return (uint)(sum < -128 ? -128 : sum > 127 ? 127 : sum);",
        meaning: |a, b| (a as i8).saturating_add(b as i8) as u32,
    },
    Idiom {
        name: "order",
        body: "return (uint)((int)((int)a > (int)b) - (int)((int)a < (int)b));",
        meaning: |a, b| (a as i32).cmp(&(b as i32)) as u32,
    },
    Idiom {
        name: "gap",
        body: "int d = (int)(a >> 1) - (int)(b >> 1); return (uint)(d < 0 ? -d : d);",
        meaning: |a, b| (a >> 1).abs_diff(b >> 1),
    },
    Idiom {
        name: "carry",
        body: "return a + b < a ? 1u : 0u;",
        meaning: |a, b| a.checked_add(b).is_none().into(),
    },
    Idiom {
        name: "high_product",
        body: "return (uint)((WIDE)a * b >> 32);",
        meaning: |a, b| ((u64::from(a) * u64::from(b)) >> 32) as u32,
    },
    Idiom {
        name: "product_overflows",
        body: "return a != 0 && a * b / a != b ? 1u : 0u;",
        meaning: |a, b| a.checked_mul(b).is_none().into(),
    },
    Idiom {
        name: "triangle",
        body: "uint sum = b; for (uint i = 0; i < (a & 63); i++) sum += i; return sum;",
        meaning: |a, b| (0..a & 63).fold(b, u32::wrapping_add),
    },
    Idiom {
        name: "pyramid",
        body: "WIDE sum = b; for (WIDE i = 0; i < (a & 63); i++) sum += i * i; \
               return (uint)(sum >> 3);",
        meaning: |a, b| {
            ((0..u64::from(a & 63)).fold(b.into(), |sum: u64, i| sum + i * i) >> 3) as u32
        },
    },
    Idiom {
        name: "looked_up",
        body: "switch (a & 7) { case 0: return 17; case 1: return 4; case 2: return 99; \
               case 3: return 5; case 4: return 31; } return b;",
        meaning: |a, b| *[17, 4, 99, 5, 31].get(a as usize & 7).unwrap_or(&b),
    },
    Idiom {
        name: "if_vowel",
        body: "uint c = a & 31; return c == 1 || c == 5 || c == 9 || c == 15 || c == 21 ? b : a;",
        meaning: |a, b| if [1, 5, 9, 15, 21].contains(&(a & 31)) { b } else { a },
    },
    Idiom {
        name: "if_one_bit",
        body: "return (a & (a - 1)) == 0 ? b : a;",
        meaning: |a, b| if a.count_ones() < 2 { b } else { a },
    },
];
