//! The geometric functions of HLSL and GLSL, by their defining formulas.

use super::Expansion;
use super::across::fold;
use crate::ir::intrinsics::Math;
use crate::ir::intrinsics::{Combine, Geometry};
use crate::ir::{Builder, Compare, Constant, Inst, Opcode, Outcome, Refusal, Value};

pub fn dot(builder: &Builder, left: &[Value], right: &[Value]) -> Value {
    let (multiply, add) = if left[0].ty().is_float() {
        (Opcode::FMul, Opcode::FAdd)
    } else {
        (Opcode::Mul, Opcode::Add)
    };
    fold(
        builder,
        Combine::Binary(add),
        left.iter().zip(right).map(|(&a, &b)| builder.binary(multiply, a, b)),
    )
}

fn check_operands(inst: Inst, operands: &[Value], geometry: Geometry) -> Outcome {
    let (vectors, scalars) = match geometry {
        Geometry::Length | Geometry::Normalize => (1, 0),
        Geometry::Dot | Geometry::Cross | Geometry::Distance | Geometry::Reflect => (2, 0),
        Geometry::Refract => (2, 1),
        Geometry::FaceForward => (3, 0),
    };
    // LLVM checks the signatures only of the intrinsics that it knows, and no lane count.
    let is_valid = operands.len() == vectors + scalars && {
        let ty = operands[0].ty();
        let result = if matches!(geometry, Geometry::Dot | Geometry::Length | Geometry::Distance) {
            ty.scalar()
        } else {
            ty
        };
        operands[..vectors].iter().all(|argument| argument.ty() == ty)
            && operands[vectors..].iter().all(|argument| argument.ty().is_float())
            && inst.ty() == result
            && (ty.scalar().is_float() || (geometry == Geometry::Dot && ty.scalar().is_integer()))
            && (geometry != Geometry::Cross || ty.lanes() == Some(3))
    };
    let name = || inst.callee().map(|callee| callee.name()).unwrap_or_default();
    if is_valid {
        Ok(())
    } else {
        Err(Refusal::new(*inst, format!("{} is not defined for these types", name())))
    }
}

/// `operands` are those arguments of the call that the function is of, and `read` gives their lanes.
pub fn expand(
    builder: &Builder,
    inst: Inst,
    geometry: Geometry,
    operands: &[Value],
    read: impl Fn(Value) -> Vec<Value>,
) -> Outcome<Expansion> {
    check_operands(inst, operands, geometry)?;
    let arguments: Vec<Vec<Value>> = operands.iter().copied().map(read).collect();
    let [add, subtract, multiply, divide] =
        [Opcode::FAdd, Opcode::FSub, Opcode::FMul, Opcode::FDiv]
            .map(|opcode| move |a, b| builder.binary(opcode, a, b));
    let (first, second) = (&arguments[0], &arguments[1.min(arguments.len() - 1)]);
    let pairs = first.iter().copied().zip(second.iter().copied());
    let number = |value| Constant::float(first[0].ty(), value);
    let length = |lanes: &[Value]| builder.math(Math::Sqrt, &[dot(builder, lanes, lanes)]);
    Ok(match geometry {
        Geometry::Dot => Expansion::Value(dot(builder, first, second)),
        Geometry::Length => Expansion::Value(length(first)),
        Geometry::Distance => {
            Expansion::Value(length(&pairs.map(|(a, b)| subtract(a, b)).collect::<Vec<_>>()))
        }
        Geometry::Normalize => {
            let length = length(first);
            Expansion::Lanes(first.iter().map(|&lane| divide(lane, length)).collect())
        }
        Geometry::Cross => {
            let minor = |(a, b): (usize, usize)| {
                subtract(multiply(first[a], second[b]), multiply(first[b], second[a]))
            };
            Expansion::Lanes([(1, 2), (2, 0), (0, 1)].map(minor).into())
        }
        Geometry::Reflect => {
            let twice = multiply(number(2.0), dot(builder, second, first));
            Expansion::Lanes(
                pairs
                    .map(|(incident, normal)| subtract(incident, multiply(twice, normal)))
                    .collect(),
            )
        }
        Geometry::Refract => {
            let eta = builder.resize_float(arguments[2][0], first[0].ty());
            let cosine = dot(builder, second, first);
            let k = subtract(
                number(1.0),
                multiply(multiply(eta, eta), subtract(number(1.0), multiply(cosine, cosine))),
            );
            let is_total = builder.compare(Compare::OLT, k, number(0.0));
            let along = add(multiply(eta, cosine), builder.math(Math::Sqrt, &[k]));
            let bend = |(incident, normal)| {
                builder.select(
                    is_total,
                    number(0.0),
                    subtract(multiply(eta, incident), multiply(along, normal)),
                )
            };
            Expansion::Lanes(pairs.map(bend).collect())
        }
        Geometry::FaceForward => {
            let faces =
                builder.compare(Compare::OLT, dot(builder, &arguments[2], second), number(0.0));
            Expansion::Lanes(
                first
                    .iter()
                    .map(|&normal| builder.select(faces, normal, builder.negate_float(normal)))
                    .collect(),
            )
        }
    })
}
