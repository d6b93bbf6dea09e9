//! The handle of a texture or a typed buffer of SPIR-V.

use crate::ir::Type;

/// Among the numbers of the type, which are the operands of `OpTypeImage`.
const SAMPLED: usize = 4;
const FORMAT: usize = 5;
const UNKNOWN_FORMAT: u32 = 0;

#[derive(Clone, Copy)]
pub struct Image {
    ty: Type,
    pub lane: Type,
    pub is_signed: bool,
    /// Whether it can be written.
    pub is_storage: bool,
    format: u32,
}

impl Image {
    pub fn of(ty: Type) -> Option<Self> {
        let (name, lane) = ty.extension()?;
        let is_signed = name == "spirv.SignedImage";
        let lane = lane.filter(|lane| lane.is_number() && (is_signed || name == "spirv.Image"))?;
        let numbers = ty.extension_numbers();
        let format = *numbers.get(FORMAT)?;
        Some(Self { ty, lane, is_signed, is_storage: numbers[SAMPLED] == 2, format })
    }

    /// How many lanes its `Image Format` has. None if that is `Unknown`.
    pub fn format_lanes(self) -> Option<usize> {
        match self.format {
            UNKNOWN_FORMAT => None,
            3 | 9 | 14 | 15 | 19 | 20 | 24 | 28 | 29 | 33 | 38..=41 => Some(1),
            6 | 7 | 12 | 13 | 17 | 18 | 25..=27 | 35..=37 => Some(2),
            8 => Some(3),
            _ => Some(4),
        }
    }

    /// The same kind of image with other lanes, and the format `Unknown`.
    pub fn without_format(self, lane: Type) -> Type {
        let mut numbers = self.ty.extension_numbers();
        numbers[FORMAT] = UNKNOWN_FORMAT;
        self.ty.with_parameters(lane, &numbers)
    }
}
