//! Spells types, places and expressions.

use itertools::Itertools;

use super::Language::{self, Hlsl, Opencl};
use crate::generate::gpu::syntax::{Builtin, Expr, Home, Operator, Place, Step};
use crate::generate::gpu::types::{INT, Scalar, Type, UINT, Vector};

impl Language {
    pub fn scalar(self, scalar: Scalar) -> &'static str {
        let [hlsl, opencl] = match scalar {
            Scalar::Bool => ["bool"; 2],
            Scalar::Signed(16) => ["int16_t", "short"],
            Scalar::Signed(32) => ["int"; 2],
            Scalar::Signed(_) => ["int64_t", "long"],
            Scalar::Unsigned(16) => ["uint16_t", "ushort"],
            Scalar::Unsigned(32) => ["uint"; 2],
            Scalar::Unsigned(_) => ["uint64_t", "ulong"],
            Scalar::Float(16) => ["half"; 2],
            Scalar::Float(32) => ["float"; 2],
            Scalar::Float(_) => ["double"; 2],
        };
        if self == Hlsl { hlsl } else { opencl }
    }

    fn vector(self, Vector { scalar, lanes }: Vector) -> String {
        let scalar = self.scalar(scalar);
        if lanes == 1 { scalar.to_owned() } else { format!("{scalar}{lanes}") }
    }

    /// Declares `name`, which may itself be a declarator such as `*p`.
    pub fn declaration(self, ty: &Type, name: &str) -> String {
        match ty {
            Type::Vector(vector) => format!("{} {name}", self.vector(*vector)),
            Type::Matrix(row, rows) => {
                format!("{}{rows}x{} {name}", self.scalar(row.scalar), row.lanes)
            }
            Type::Array(element, length) => self.declaration(element, &format!("{name}[{length}]")),
            Type::Struct(definition) => format!("{} {name}", definition.name),
        }
    }

    pub fn place(self, Place { variable, steps, .. }: &Place) -> String {
        let name = &variable.name;
        let mut text = match (variable.home, self) {
            (Home::Reference, Opencl) => format!("(*{name})"),
            (Home::Uniform, Opencl) => format!("constants->{name}"),
            (Home::Pushed, _) => format!("pushed.{name}"),
            (Home::ThreadInDispatch, Hlsl) => format!("{name}.x"),
            _ => name.clone(),
        };
        for step in steps {
            text += &match step {
                Step::Index(index) => format!("[{}]", self.expr(index)),
                Step::Field(field) => format!(".m{field}"),
                Step::Swizzle(lanes) => {
                    format!(".{}", lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).join(""))
                }
            };
        }
        text
    }

    pub fn expr(self, expr: &Expr) -> String {
        let list = |exprs: &[Expr]| exprs.iter().map(|it| self.expr(it)).join(", ");
        match expr {
            Expr::Literal(vector, number) if *vector == INT.alone() => number.to_string(),
            Expr::Literal(vector, number) if *vector == UINT.alone() => format!("{number}u"),
            Expr::Literal(vector, number) => format!("({}){number}", self.vector(*vector)),
            Expr::Read(place) => self.place(place),
            Expr::Compose(Type::Vector(vector), lanes) => match self {
                Hlsl => format!("{}({})", self.vector(*vector), list(lanes)),
                Opencl => format!("({})({})", self.vector(*vector), list(lanes)),
            },
            Expr::Compose(_, members) => format!("{{{}}}", list(members)),
            Expr::Convert(to, from) if self == Opencl && from.vector().lanes > 1 => {
                format!("convert_{}({})", self.vector(*to), self.expr(from))
            }
            // OpenCL would take `(uint2)(*p).m0` for a field of a vector literal.
            Expr::Convert(to, from) if self == Opencl => {
                format!("({})({})", self.vector(*to), self.expr(from))
            }
            Expr::Convert(to, from) => format!("({}){}", self.vector(*to), self.operand(from)),
            Expr::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|it| self.operand(it));
                format!("{left} {} {right}", symbol(*operator))
            }
            Expr::Builtin(function, arguments) => {
                format!("{}({})", self.builtin(*function), list(arguments))
            }
            Expr::Choose(operands) if self == Hlsl && operands[0].vector().lanes > 1 => {
                format!("select({})", list(&operands[..]))
            }
            Expr::Choose(operands) => self.choice(operands),
            Expr::Idiom(idiom, operands) => format!("{}({})", idiom.name, list(&operands[..])),
        }
    }

    fn choice(self, operands: &[Expr; 3]) -> String {
        let [test, yes, no] = operands.each_ref().map(|it| self.operand(it));
        match (operands[1].ty(), operands) {
            // C gives an `int` for a choice of narrower scalars.
            (Type::Vector(narrow), _) if narrow.lanes == 1 && narrow.scalar.bits() < 32 => {
                format!("({})({test} ? {yes} : {no})", self.vector(narrow))
            }
            (Type::Struct(definition), [_, Expr::Read(first), Expr::Read(second)])
                if self == Hlsl && !have_common_type(first.variable.home, second.variable.home) =>
            {
                format!("{test} ? ({0}){yes} : ({0}){no}", definition.name)
            }
            _ => format!("{test} ? {yes} : {no}"),
        }
    }

    /// In parentheses, if an operator beside it could take it apart.
    pub fn operand(self, expr: &Expr) -> String {
        let text = self.expr(expr);
        if matches!(expr, Expr::Binary(..) | Expr::Choose(_)) { format!("({text})") } else { text }
    }

    fn builtin(self, function: Builtin) -> &'static str {
        match (function, self) {
            (Builtin::Min, _) => "min",
            (Builtin::Max, _) => "max",
            (Builtin::CountBits, Hlsl) => "countbits",
            (Builtin::CountBits, Opencl) => "popcount",
            (Builtin::ReverseBits, _) => "reversebits",
            (Builtin::Any, _) => "any",
            (Builtin::All, _) => "all",
        }
    }
}

/// Whether clang 22 can choose between structs in these homes without casts.
fn have_common_type(first: Home, second: Home) -> bool {
    let is_writable = |home| !matches!(home, Home::Table | Home::InputBuffer);
    first == second
        || ([first, second].contains(&Home::Local) && is_writable(first) && is_writable(second))
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
        Operator::And => "&",
        Operator::Or => "|",
        Operator::Xor => "^",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::Less => "<",
        Operator::AtLeast => ">=",
        Operator::Equal => "==",
        Operator::Unequal => "!=",
        Operator::Both => "&&",
        Operator::Either => "||",
    }
}
