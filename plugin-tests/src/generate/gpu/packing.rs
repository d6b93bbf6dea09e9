//! Lays out the values that the application supplies.

use super::types::{Cell, Scalar, Type, Vector};

/// The size of a register of a constant buffer.
pub const REGISTER: usize = 16;
/// Not zero, so that a read of it shows.
const PADDING: u8 = 0xa5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// HLSL's constant buffers: aggregates and their elements start a register, and no vector
    /// straddles two. What follows an aggregate may share its last register.
    Registers,
    /// HLSL's structured buffers: only scalars are aligned.
    Tight,
    /// OpenCL C, and nearly Vulkan's std430: a vector is aligned to its size, with three lanes as four.
    Aligned,
}

/// Memory that is being filled.
pub struct Packer {
    packing: Packing,
    bytes: Vec<u8>,
}

impl Packer {
    pub fn new(packing: Packing) -> Self {
        Self { packing, bytes: Vec::new() }
    }

    /// Appends a value.
    pub fn push(&mut self, ty: &Type, cells: &[Cell]) {
        self.pad_to(self.alignment(ty));
        match ty {
            Type::Vector(vector) => self.push_vector(*vector, cells),
            Type::Matrix(row, rows) => {
                let columns = Type::from(row.scalar.lanes(*rows)).array(row.lanes);
                let column = |first| cells.iter().skip(first).step_by(row.lanes).copied();
                self.push(&columns, &Vec::from_iter((0..row.lanes).flat_map(column)));
            }
            Type::Array(element, _) => {
                for cells in cells.chunks(element.cells()) {
                    self.pad_to(self.alignment(ty));
                    self.push(element, cells);
                }
            }
            Type::Struct(definition) => {
                let mut rest = cells;
                for field in &definition.fields {
                    self.push(
                        field,
                        rest.split_off(..field.cells()).expect("a cell for each scalar"),
                    );
                }
            }
        }
        if self.packing != Packing::Registers {
            self.pad_to(self.alignment(ty));
        }
    }

    fn push_vector(&mut self, vector: Vector, cells: &[Cell]) {
        self.bytes.resize(self.next_offset(vector), PADDING);
        for &cell in cells {
            self.bytes.extend(&bits_of(vector.scalar, cell).to_le_bytes()[..vector.scalar.bytes()]);
        }
    }

    /// Where `vector` would go.
    pub fn next_offset(&self, vector: Vector) -> usize {
        let offset = self.bytes.len().next_multiple_of(self.alignment(&vector.into()));
        let straddles = offset % REGISTER + vector.scalar.bytes() * vector.lanes > REGISTER;
        if self.packing == Packing::Registers && straddles {
            offset.next_multiple_of(REGISTER)
        } else {
            offset
        }
    }

    fn alignment(&self, ty: &Type) -> usize {
        match (ty, self.packing) {
            (Type::Vector(vector), Packing::Aligned) => aligned_size(*vector),
            (Type::Vector(vector), _) => vector.scalar.bytes(),
            (_, Packing::Registers) => REGISTER,
            _ => ty.members().iter().map(|member| self.alignment(member)).max().unwrap_or(1),
        }
    }

    fn pad_to(&mut self, alignment: usize) {
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment), PADDING);
    }

    /// Whole registers, since a driver may read the last one whole.
    pub fn into_words(mut self) -> Vec<u32> {
        self.pad_to(REGISTER);
        self.bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    }
}

/// The size of `vector` with three lanes as four.
pub fn aligned_size(vector: Vector) -> usize {
    vector.scalar.bytes() * vector.lanes.next_power_of_two()
}

fn bits_of(scalar: Scalar, cell: Cell) -> u64 {
    let single = u64::from((cell as f32).to_bits());
    match scalar {
        // A small whole number loses only zeros, and the exponent's bias goes from 127 to 15.
        Scalar::Float(16) if cell != 0 => (single >> 13) - ((127 - 15) << 10),
        Scalar::Float(32) => single,
        Scalar::Float(64) => (cell as f64).to_bits(),
        _ => cell as u64,
    }
}
