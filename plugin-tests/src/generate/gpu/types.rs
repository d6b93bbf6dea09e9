//! The types of a generated program. A value is a flat list of cells, one for each scalar.

use std::rc::Rc;

/// The number in a cell. Floats only ever hold small whole numbers, so that fast math changes nothing.
pub type Cell = i128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    Signed(u32),
    Unsigned(u32),
    Float(u32),
}

pub const INT: Scalar = Scalar::Signed(32);
pub const UINT: Scalar = Scalar::Unsigned(32);
pub const FLOAT: Scalar = Scalar::Float(32);

impl Scalar {
    /// Its size in memory.
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 32,
            Self::Signed(bits) | Self::Unsigned(bits) | Self::Float(bits) => bits,
        }
    }

    pub fn bytes(self) -> usize {
        self.bits() as usize / 8
    }

    /// What `number` becomes when it is converted to this type.
    pub fn convert(self, number: Cell) -> Cell {
        let unused = Cell::BITS - self.bits();
        match self {
            Self::Bool => (number != 0).into(),
            Self::Signed(_) => number << unused >> unused,
            Self::Unsigned(bits) => number & ((1 << bits) - 1),
            Self::Float(_) => {
                assert!((0..=2048).contains(&number), "a half cannot hold {number} exactly");
                number
            }
        }
    }

    pub fn lanes(self, lanes: usize) -> Vector {
        Vector { scalar: self, lanes }
    }

    pub fn alone(self) -> Vector {
        self.lanes(1)
    }
}

/// With one lane, a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector {
    pub scalar: Scalar,
    pub lanes: usize,
}

impl Vector {
    /// As many lanes of another scalar.
    pub fn of(self, scalar: Scalar) -> Self {
        scalar.lanes(self.lanes)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Vector(Vector),
    /// That many rows.
    Matrix(Vector, usize),
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Type>,
    /// One for each field, in a struct that passes between stages.
    pub semantics: &'static [&'static str],
}

impl From<Vector> for Type {
    fn from(vector: Vector) -> Self {
        Self::Vector(vector)
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Self {
        scalar.alone().into()
    }
}

impl Type {
    pub fn array(self, length: usize) -> Self {
        Self::Array(Rc::new(self), length)
    }

    /// The lanes, rows, elements or fields. A scalar has none.
    pub fn members(&self) -> Vec<Self> {
        match self {
            Self::Vector(Vector { lanes: 1, .. }) => Vec::new(),
            Self::Vector(Vector { scalar, lanes }) => vec![(*scalar).into(); *lanes],
            Self::Matrix(row, rows) => vec![(*row).into(); *rows],
            Self::Array(element, length) => vec![(**element).clone(); *length],
            Self::Struct(definition) => definition.fields.clone(),
        }
    }

    /// The scalar of each cell.
    pub fn scalars(&self) -> Vec<Scalar> {
        match self {
            Self::Vector(Vector { scalar, lanes }) => vec![*scalar; *lanes],
            _ => self.members().iter().flat_map(Self::scalars).collect(),
        }
    }

    pub fn cells(&self) -> usize {
        self.scalars().len()
    }

    /// Whether `test` holds for this type or for anything that can be addressed in it.
    pub fn holds(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                // clang 22 gives no use of a whole row that works everywhere.
                Self::Matrix(row, _) => test(&row.scalar.into()),
                Self::Array(element, _) => element.holds(test),
                _ => self.members().iter().any(|member| member.holds(test)),
            }
    }

    pub fn as_vector(&self) -> Option<Vector> {
        if let Self::Vector(vector) = self { Some(*vector) } else { None }
    }

    pub fn is_array(&self) -> bool {
        matches!(self, Self::Array(..))
    }

    pub fn is_struct(&self) -> bool {
        matches!(self, Self::Struct(_))
    }

    pub fn is_matrix(&self) -> bool {
        matches!(self, Self::Matrix(..))
    }
}
