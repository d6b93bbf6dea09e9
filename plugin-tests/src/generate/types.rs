//! LLVM types and values as text, with the sizes that a data layout gives them.

use std::fmt;

use itertools::Itertools;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Int(usize),
    Half,
    Float,
    Double,
    Pointer { space: u32 },
    Vector(usize, Box<Type>),
    Array(usize, Box<Type>),
    Struct(Vec<Type>),
    PackedStruct(Vec<Type>),
    Named(String),
}

pub const BOOL: Type = Type::Int(1);
pub const I8: Type = Type::Int(8);
pub const I32: Type = Type::Int(32);
pub const I64: Type = Type::Int(64);
pub const POINTER: Type = Type::Pointer { space: 0 };

impl Type {
    pub fn vector(&self, lanes: usize) -> Self {
        Self::Vector(lanes, Box::new(self.clone()))
    }

    pub fn array(&self, length: usize) -> Self {
        Self::Array(length, Box::new(self.clone()))
    }

    pub fn is_vector(&self) -> bool {
        matches!(self, Self::Vector(..))
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Struct(_) | Self::PackedStruct(_))
    }

    pub fn is_float(&self) -> bool {
        matches!(self.scalar(), Self::Half | Self::Float | Self::Double)
    }

    /// The lane type of a vector; any other type itself.
    pub fn scalar(&self) -> &Self {
        match self {
            Self::Vector(_, lane) => lane,
            other => other,
        }
    }

    /// The same shape, vector or not, with another lane type.
    pub fn with_scalar(&self, scalar: &Self) -> Self {
        match self {
            Self::Vector(lanes, _) => scalar.vector(*lanes),
            _ => scalar.clone(),
        }
    }

    /// The number of lanes, elements or fields; zero for a scalar.
    pub fn count(&self) -> usize {
        match self {
            Self::Vector(count, _) | Self::Array(count, _) => *count,
            Self::Struct(fields) | Self::PackedStruct(fields) => fields.len(),
            _ => 0,
        }
    }

    pub fn member(&self, index: usize) -> &Self {
        match self {
            Self::Vector(_, member) | Self::Array(_, member) => member,
            Self::Struct(fields) | Self::PackedStruct(fields) => &fields[index],
            _ => panic!("{self} has no members"),
        }
    }

    pub fn members(&self) -> impl Iterator<Item = &Self> {
        (0..self.count()).map(|index| self.member(index))
    }

    /// The width of a number, or of a vector of numbers.
    pub fn bits(&self) -> usize {
        match self {
            Self::Int(bits) => *bits,
            Self::Half => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::Vector(lanes, lane) => lanes * lane.bits(),
            _ => panic!("{self} is not a number"),
        }
    }

    /// How an overloaded intrinsic's name spells this type.
    pub fn mangled(&self) -> String {
        match self {
            Self::Half | Self::Float | Self::Double => format!("f{}", self.bits()),
            Self::Pointer { space } => format!("p{space}"),
            Self::Vector(lanes, lane) => format!("v{lanes}{}", lane.mangled()),
            other => other.to_string(),
        }
    }

    /// The value of this type that `text` spells.
    pub fn value(&self, text: impl ToString) -> Value {
        Value { ty: self.clone(), text: text.to_string() }
    }

    /// The constant `number`, in every lane if this is a vector.
    pub fn number(&self, number: i64) -> Value {
        match self {
            Self::Vector(lanes, lane) => self.constant((0..*lanes).map(|_| lane.number(number))),
            Self::Int(bits @ ..64) => self.value(number << (64 - bits) >> (64 - bits)),
            Self::Half | Self::Float | Self::Double => self.value(format!("{number}.0")),
            _ => self.value(number),
        }
    }

    /// A constant vector or array of scalars.
    pub fn numbers(&self, numbers: &[i64]) -> Value {
        self.constant(numbers.iter().map(|&number| self.member(0).number(number)))
    }

    /// A constant vector or aggregate.
    pub fn constant(&self, members: impl IntoIterator<Item = Value>) -> Value {
        let members = members.into_iter().join(", ");
        self.value(match self {
            Self::Vector(..) => format!("<{members}>"),
            Self::Array(..) => format!("[{members}]"),
            Self::PackedStruct(_) => format!("<{{ {members} }}>"),
            _ => format!("{{ {members} }}"),
        })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => write!(f, "void"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Half => write!(f, "half"),
            Self::Float => write!(f, "float"),
            Self::Double => write!(f, "double"),
            Self::Pointer { space: 0 } => write!(f, "ptr"),
            Self::Pointer { space } => write!(f, "ptr addrspace({space})"),
            Self::Vector(lanes, lane) => write!(f, "<{lanes} x {lane}>"),
            Self::Array(length, element) => write!(f, "[{length} x {element}]"),
            Self::Struct(fields) => write!(f, "{{ {} }}", fields.iter().join(", ")),
            Self::PackedStruct(fields) => write!(f, "<{{ {} }}>", fields.iter().join(", ")),
            Self::Named(name) => write!(f, "{name}"),
        }
    }
}

/// An operand. It prints with its type, as in `i32 %x`.
#[derive(Clone, Debug)]
pub struct Value {
    pub ty: Type,
    pub text: String,
}

impl Value {
    pub fn is_constant(&self) -> bool {
        !self.text.starts_with('%')
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.text)
    }
}

pub fn int(number: usize) -> Value {
    I32.value(number)
}

/// The two data layouts that matter, named for the stride of `<3 x float>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Stride16,
    Stride12,
}

impl Layout {
    /// What this layout adds to the host's.
    pub fn overrides(self) -> &'static str {
        match self {
            Self::Stride16 => "",
            Self::Stride12 => "-v48:16:16-v96:32:32-v192:64:64",
        }
    }

    pub fn alignment(self, ty: &Type) -> usize {
        match ty {
            Type::PackedStruct(_) => 1,
            Type::Array(..) | Type::Struct(_) => {
                ty.members().map(|member| self.alignment(member)).max().unwrap_or(1)
            }
            _ if self == Self::Stride12 && matches!(ty.bits(), 48 | 96 | 192) => ty.bits() / 24,
            _ => ty.bits().div_ceil(8).next_power_of_two(),
        }
    }

    /// The size with tail padding.
    pub fn size(self, ty: &Type) -> usize {
        let end = if ty.is_aggregate() {
            let last = ty.count() - 1;
            self.offset(ty, last) + self.size(ty.member(last))
        } else {
            ty.bits().div_ceil(8)
        };
        end.next_multiple_of(self.alignment(ty))
    }

    /// Where member `index` of `ty` starts.
    pub fn offset(self, ty: &Type, index: usize) -> usize {
        match ty {
            Type::Struct(fields) if index > 0 => {
                let end = self.offset(ty, index - 1) + self.size(&fields[index - 1]);
                end.next_multiple_of(self.alignment(&fields[index]))
            }
            _ => ty.members().take(index).map(|member| self.size(member)).sum(),
        }
    }
}
