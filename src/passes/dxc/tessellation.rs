//! The `Process...TessFactors` functions, which turn raw factors into those that the tessellator
//! takes. They round as the hull shader's `partitioning` attribute says.

use super::Fault;
use super::call::Kind::Single;
use super::call::{Call, Lowered};
use super::floats::from_bits;
use super::metadata;
use super::number::{clamp, max, min};
use crate::ir::intrinsics::Math;
use crate::rewrite::formula::Term;
use crate::rewrite::vector::expand::Expansion;

#[derive(Clone, Copy)]
pub enum Patch {
    Isoline,
    Triangle(Mean),
    Quad(Mean),
    /// Each axis gets an inside factor from its own two edges.
    QuadByAxis(Mean),
}

/// How the factors of the edges give one for the inside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mean {
    Average,
    Max,
    Min,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Partitioning {
    Integer,
    PowerOfTwo,
    FractionalOdd,
    FractionalEven,
}

/// With odd partitioning, an inside factor below this is not allowed to shrink by its scale.
const SMALL: f64 = 3.0;

impl Mean {
    fn of<'f>(self, factors: &[Term<'f>]) -> Term<'f> {
        let combined = self.combine(factors);
        if self == Self::Average { combined * (1.0 / factors.len() as f64) } else { combined }
    }

    fn combine<'f>(self, factors: &[Term<'f>]) -> Term<'f> {
        if let [only] = *factors {
            return only;
        }
        let (left, right) = factors.split_at(factors.len().div_ceil(2));
        let (left, right) = (self.combine(left), self.combine(right));
        match self {
            Self::Average => left + right,
            Self::Max => max(left, right),
            Self::Min => min(left, right),
        }
    }
}

impl Partitioning {
    fn clamp(self, factor: Term) -> Term {
        match self {
            Self::Integer | Self::PowerOfTwo => clamp(factor, 1.0, 64.0),
            Self::FractionalOdd => clamp(factor, 1.0, 63.0),
            Self::FractionalEven => clamp(factor, 2.0, 64.0),
        }
    }

    fn round_up(self, factor: Term) -> Term {
        match self {
            Self::Integer => factor.intrinsic(Math::Ceil, &[]),
            // Any bit of the fraction carries into the exponent.
            Self::PowerOfTwo => {
                let format = factor.format();
                from_bits((factor.to_bits() + (format.leading_one() - 1)) & format.infinity())
            }
            Self::FractionalOdd | Self::FractionalEven => factor,
        }
    }

    fn edge(self, raw: Term) -> Term {
        self.round_up(self.clamp(raw))
    }

    /// The inside factor of an axis, before rounding.
    fn inside<'f>(self, edges: &[Term<'f>], scale: Term<'f>, mean: Mean) -> Term<'f> {
        let edges: Vec<Term> = edges.iter().map(|&edge| max(edge, 1.0)).collect();
        let unscaled = mean.of(&edges);
        let scaled = self.clamp(unscaled * clamp(scale, 0.0, 1.0));
        if self != Self::FractionalOdd {
            return scaled;
        }
        let fallback = if mean == Mean::Min { Mean::Average.of(&edges) } else { unscaled };
        scaled.olt(SMALL).select(min(fallback, SMALL), scaled)
    }
}

pub fn factors(call: Call, patch: Patch) -> Lowered {
    let partitioning =
        metadata::partitioning(call.inst().function()).expect("or the call would stay");
    match patch {
        Patch::Isoline => isoline(call, partitioning),
        Patch::Triangle(mean) => surface::<3, 1>(call, partitioning, mean),
        Patch::Quad(mean) => surface::<4, 1>(call, partitioning, mean),
        Patch::QuadByAxis(mean) => surface::<4, 2>(call, partitioning, mean),
    }
    .map(|()| Expansion::Nothing)
}

fn isoline(call: Call, partitioning: Partitioning) -> Result<(), Fault> {
    let [detail, density, rounded_detail, rounded_density] = call.operands()?;
    [(detail, rounded_detail), (density, rounded_density)].into_iter().try_for_each(|(raw, to)| {
        call.output(to, &call.exactly::<1>(Single, raw)?.map(|raw| partitioning.edge(raw)))
    })
}

fn surface<const EDGES: usize, const SCALES: usize>(
    call: Call,
    partitioning: Partitioning,
    mean: Mean,
) -> Result<(), Fault> {
    let [edges, scales, rounded_edges, rounded_inside, unrounded_inside] = call.operands()?;
    let (edges, scales) =
        (call.exactly::<EDGES>(Single, edges)?, call.exactly::<SCALES>(Single, scales)?);
    call.output(rounded_edges, &edges.map(|raw| partitioning.edge(raw)))?;
    let mut inside: Vec<Term> = (edges.chunks(EDGES / SCALES).zip(scales))
        .map(|(edges, scale)| partitioning.inside(edges, scale, mean))
        .collect();
    if let (Partitioning::FractionalOdd, &[u, v]) = (partitioning, &inside[..]) {
        // A small axis follows the other one up.
        let larger = min(max(u, v), SMALL);
        inside = [u, v].map(|axis| axis.olt(SMALL).select(larger, axis)).into();
    }
    let rounded: Vec<Term> = inside.iter().map(|&axis| partitioning.round_up(axis)).collect();
    // A triangle has one inside factor, and a quad has two even if they are the same.
    let copies = EDGES / 2 / SCALES;
    call.output(unrounded_inside, &inside.repeat(copies))?;
    call.output(rounded_inside, &rounded.repeat(copies))
}
