//! Spells statements, and the variables that they declare.

use std::rc::Rc;

use itertools::Itertools;

use super::Language::{self, Hlsl, Opencl};
use crate::generate::gpu::syntax::{
    Case, Expr, Home, Loop, LoopKind, Referent, Statement, Variable,
};
use crate::generate::gpu::types::Type;

/// `lines`, indented between braces.
pub fn braced(lines: impl IntoIterator<Item = String>) -> String {
    let text = lines.into_iter().join("\n");
    format!("{{\n{}}}", text.lines().map(|line| format!("  {line}\n")).join(""))
}

impl Language {
    /// A variable's type and name, with the words that say where it lives.
    pub fn variable(self, Variable { name, ty, home }: &Variable) -> String {
        let qualified = |words: &str| format!("{words}{}", self.declaration(ty, name));
        let buffer = |ty: &Type, name: &str| {
            let (element, is_input) = (&ty.members()[0], *home == Home::InputBuffer);
            let element = self.declaration(element, "");
            match self {
                Hlsl if is_input => format!("StructuredBuffer<{}> {name}", element.trim()),
                Hlsl => format!("RWStructuredBuffer<{}> {name}", element.trim()),
                Opencl if is_input => format!("global const {element}*{name}"),
                Opencl => format!("global {element}*{name}"),
            }
        };
        match (home, self) {
            (Home::Static, Hlsl) => qualified("static "),
            (Home::Static, Opencl) => qualified("static global "),
            (Home::Table, Hlsl) => qualified("static const "),
            (Home::Table, Opencl) => qualified("constant "),
            (Home::Shared, Hlsl) => qualified("groupshared "),
            (Home::Shared, Opencl) => qualified("local "),
            (Home::Reference, Hlsl) => qualified("inout "),
            (Home::Reference, Opencl) => self.declaration(ty, &format!("(*{name})")),
            (Home::InputBuffer | Home::Buffer | Home::Handle, _) => buffer(ty, name),
            (Home::Handles, _) => {
                buffer(&ty.members()[0], &format!("{name}[{}]", ty.members().len()))
            }
            _ => qualified(""),
        }
    }

    pub fn definition(self, variable: &Variable, initial: Option<&Expr>) -> String {
        let initial = initial.map(|initial| format!(" = {}", self.expr(initial)));
        format!("{}{};", self.variable(variable), initial.unwrap_or_default())
    }

    pub fn block(self, block: &[Statement]) -> String {
        braced(block.iter().map(|statement| self.statement(statement)))
    }

    pub fn statement(self, statement: &Statement) -> String {
        match statement {
            Statement::Declare(variable, initial) => self.definition(variable, initial.as_ref()),
            Statement::Bind(variable, referent) => {
                format!("{} = {};", self.variable(variable), self.referent(variable, referent))
            }
            Statement::Assign(place, value) => {
                format!("{} = {};", self.place(place), self.expr(value))
            }
            Statement::If(condition, if_true, if_false) => {
                let text = format!("if ({}) {}", self.expr(condition), self.block(if_true));
                if if_false.is_empty() {
                    text
                } else {
                    format!("{text} else {}", self.block(if_false))
                }
            }
            Statement::Switch(selector, cases) => {
                let cases = braced(cases.iter().map(|case| self.case(case)));
                format!("switch ({}) {cases}", self.expr(selector))
            }
            Statement::Loop(repeated) => self.repeat(repeated),
            Statement::Break => "break;".into(),
            Statement::Continue => "continue;".into(),
            Statement::Return(None) => "return;".into(),
            Statement::Return(Some(value)) => format!("return {};", self.expr(value)),
            Statement::Call(result, function, arguments) => {
                let pass = |(parameter, argument): (&Rc<Variable>, _)| {
                    format!("{}{}", self.address_of(parameter), self.expr(argument))
                };
                let arguments = function.parameters.iter().zip(arguments).map(pass).join(", ");
                format!("{} = {}({arguments});", self.variable(result), function.name)
            }
            Statement::Wave(result, operation, operand) => {
                format!(
                    "{} = WaveActive{operation:?}({});",
                    self.variable(result),
                    self.expr(operand)
                )
            }
            Statement::Barrier if self == Hlsl => "GroupMemoryBarrierWithGroupSync();".into(),
            Statement::Barrier => "barrier(CLK_LOCAL_MEM_FENCE);".into(),
        }
    }

    /// What goes before a place that `variable` is to stand for.
    fn address_of(self, variable: &Variable) -> &'static str {
        if self == Opencl && variable.home == Home::Reference { "&" } else { "" }
    }

    fn referent(self, variable: &Variable, referent: &Referent) -> String {
        match referent {
            Referent::Each(places) => {
                format!("{{{}}}", places.iter().map(|place| self.place(place)).join(", "))
            }
            Referent::Either(condition, places) => {
                // Pointers into different address spaces meet only in the generic one.
                let cast = match variable.home {
                    Home::Reference if places[0].variable.home != places[1].variable.home => {
                        format!("({})", self.declaration(&variable.ty, "(*)"))
                    }
                    _ => String::new(),
                };
                let prefix = cast + self.address_of(variable);
                let [yes, no] = places.each_ref().map(|place| self.place(place));
                format!("{} ? {prefix}{yes} : {prefix}{no}", self.operand(condition))
            }
        }
    }

    fn case(self, Case { labels, body }: &Case) -> String {
        let labels = labels.iter().map(|label| format!("case {label}:")).join(" ");
        format!("{} {}", if labels.is_empty() { "default:" } else { &labels }, self.block(body))
    }

    fn repeat(self, Loop { kind, counter, condition, body }: &Loop) -> String {
        let (start, step) =
            (format!("{} = 0;", self.variable(counter)), format!("{}++", counter.name));
        let condition = self.expr(condition);
        let counted = || {
            let statements = body.iter().map(|statement| self.statement(statement));
            braced(itertools::chain([format!("{step};")], statements))
        };
        match kind {
            LoopKind::For => format!("for ({start} {condition}; {step}) {}", self.block(body)),
            LoopKind::While => format!("{start}\nwhile ({condition}) {}", counted()),
            LoopKind::Do => format!("{start}\ndo {} while ({condition});", counted()),
        }
    }
}
