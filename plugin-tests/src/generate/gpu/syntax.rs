//! The tree of a generated program. Expressions have no side effects, so their order never matters.

use std::rc::Rc;

use super::idioms::Idiom;
use super::types::{Cell, Scalar, Struct, Type, Vector};
use crate::Target;

pub struct Program {
    pub target: Target,
    pub stage: Stage,
    pub structs: Vec<Rc<Struct>>,
    /// Buffers are bound in this order, and the constants after them.
    pub globals: Vec<Global>,
    pub idioms: Vec<&'static Idiom>,
    pub helpers: Vec<Rc<Function>>,
    pub main: Function,
    /// The buffer of words that is compared after a run.
    pub output: Rc<Variable>,
}

impl Program {
    pub fn globals_in(&self, homes: &[Home]) -> impl Iterator<Item = &Global> {
        self.globals.iter().filter(|global| homes.contains(&global.variable.home))
    }

    pub fn buffers(&self) -> impl Iterator<Item = &Global> {
        self.globals_in(&[Home::InputBuffer, Home::Buffer])
    }

    pub fn thread_numbers(&self) -> impl Iterator<Item = &Global> {
        self.globals_in(&[Home::ThreadInGroup, Home::ThreadInDispatch])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Compute { groups: usize, threads: usize },
    Vertex,
    Pixel,
}

pub struct Global {
    pub variable: Rc<Variable>,
    /// For buffers and constants, this is what the application supplies.
    pub initial: Option<Expr>,
}

pub struct Variable {
    /// Unique in the program.
    pub name: String,
    pub ty: Type,
    pub home: Home,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Local,
    Static,
    Table,
    Shared,
    InputBuffer,
    Buffer,
    /// A member of the constant buffer.
    Uniform,
    /// A member of the push constants.
    Pushed,
    /// Another name for a buffer.
    Handle,
    /// A local array of other names for buffers.
    Handles,
    /// Another name for a place: an `inout` parameter, or a pointer in OpenCL.
    Reference,
    /// The number of the thread in its group.
    ThreadInGroup,
    ThreadInDispatch,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Rc<Variable>>,
    pub result: Option<Type>,
    pub body: Block,
}

/// A variable or a part of one.
#[derive(Clone)]
pub struct Place {
    pub variable: Rc<Variable>,
    pub steps: Vec<Step>,
    pub ty: Type,
}

#[derive(Clone)]
pub enum Step {
    Index(Expr),
    Field(usize),
    Swizzle(Vec<usize>),
}

impl Step {
    /// The type that this step leads to from `outer`.
    pub fn apply(&self, outer: &Type) -> Type {
        match self {
            Self::Index(_) => outer.members().swap_remove(0),
            Self::Field(field) => outer.members().swap_remove(*field),
            Self::Swizzle(lanes) => outer.scalars()[0].lanes(lanes.len()).into(),
        }
    }
}

impl From<&Rc<Variable>> for Place {
    fn from(variable: &Rc<Variable>) -> Self {
        Self { variable: variable.clone(), steps: Vec::new(), ty: variable.ty.clone() }
    }
}

impl Place {
    pub fn then(&self, step: Step) -> Self {
        let mut inner = Self { ty: step.apply(&self.ty), ..self.clone() };
        inner.steps.push(step);
        inner
    }

    pub fn at(&self, index: Expr) -> Self {
        self.then(Step::Index(index))
    }

    /// The type that the last step starts from.
    pub fn outer(&self) -> Option<Type> {
        let (_, path) = self.steps.split_last()?;
        Some(path.iter().fold(self.variable.ty.clone(), |ty, step| step.apply(&ty)))
    }

    pub fn read(&self) -> Expr {
        Expr::Read(self.clone())
    }
}

#[derive(Clone)]
pub enum Expr {
    /// The same number in every lane.
    Literal(Vector, Cell),
    Read(Place),
    /// One expression for each member. All but vectors can only initialize a variable.
    Compose(Type, Vec<Expr>),
    /// Converts each lane, or repeats a scalar of the same kind.
    Convert(Vector, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Builtin(Builtin, Vec<Expr>),
    /// `a ? b : c`, lane by lane if `a` is a vector.
    Choose(Box<[Expr; 3]>),
    Idiom(&'static Idiom, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Less,
    AtLeast,
    Equal,
    Unequal,
    Both,
    Either,
}

impl Operator {
    pub const COMPARISONS: [Self; 4] = [Self::Less, Self::AtLeast, Self::Equal, Self::Unequal];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Min,
    Max,
    CountBits,
    /// Only in HLSL.
    ReverseBits,
    Any,
    All,
}

impl Expr {
    pub fn number(scalar: Scalar, number: usize) -> Self {
        Self::Literal(scalar.alone(), number as Cell)
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    /// With a literal of this expression's own type on the right.
    pub fn with_number(self, operator: Operator, number: usize) -> Self {
        let literal = Self::Literal(self.vector(), number as Cell);
        self.with(operator, literal)
    }

    pub fn convert(self, to: Vector) -> Self {
        if self.vector() == to { self } else { Self::Convert(to, Box::new(self)) }
    }

    pub fn choose(self, if_true: Self, if_false: Self) -> Self {
        Self::Choose(Box::new([self, if_true, if_false]))
    }

    pub fn ty(&self) -> Type {
        match self {
            Self::Literal(vector, _) | Self::Convert(vector, _) => (*vector).into(),
            Self::Read(Place { ty, .. }) | Self::Compose(ty, _) => ty.clone(),
            Self::Binary(operator, operands) if Operator::COMPARISONS.contains(operator) => {
                operands[0].vector().of(Scalar::Bool).into()
            }
            Self::Binary(_, operands) | Self::Idiom(_, operands) => operands[0].ty(),
            Self::Builtin(Builtin::Any | Builtin::All, _) => Scalar::Bool.into(),
            Self::Builtin(_, arguments) => arguments[0].ty(),
            Self::Choose(operands) => operands[1].ty(),
        }
    }

    /// The type of an expression that is a scalar or a vector.
    pub fn vector(&self) -> Vector {
        self.ty().as_vector().expect("the expression is a scalar or a vector")
    }
}

pub type Block = Vec<Statement>;

#[derive(Clone)]
pub enum Statement {
    Declare(Rc<Variable>, Option<Expr>),
    /// Declares another name for places. See [`Home::Handle`] and the two after it.
    Bind(Rc<Variable>, Referent),
    Assign(Place, Expr),
    If(Expr, Block, Block),
    Switch(Expr, Vec<Case>),
    Loop(Loop),
    Break,
    Continue,
    Return(Option<Expr>),
    /// Declares a variable with the result. The argument of a reference is an [`Expr::Read`].
    Call(Rc<Variable>, Rc<Function>, Vec<Expr>),
    /// Declares a variable with a result of all the threads that get here together.
    Wave(Rc<Variable>, WaveOperation, Expr),
    Barrier,
}

#[derive(Clone)]
pub enum Referent {
    Either(Expr, Box<[Place; 2]>),
    Each(Vec<Place>),
}

/// Falls through unless its body ends in a `break`.
#[derive(Clone)]
pub struct Case {
    /// None for the default.
    pub labels: Vec<Cell>,
    pub body: Block,
}

#[derive(Clone)]
pub struct Loop {
    pub kind: LoopKind,
    /// Starts at zero. A `for` loop adds one after its body, and the others before.
    pub counter: Rc<Variable>,
    pub condition: Expr,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    For,
    While,
    Do,
}

/// Those whose result does not depend on which lane a thread has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveOperation {
    Sum,
    Min,
    Max,
    CountBits,
    AnyTrue,
    AllTrue,
}
