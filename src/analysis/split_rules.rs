//! Which vectors a pass splits, and into what.

use crate::ir::{DataLayout, Inst, Outcome, Refusal, Type, TypeFacts, Value};
use crate::target::{Target, Widths};

pub const DEFAULT_MAX_LANES: usize = 4096;

/// In bits, of the vectors that source languages have.
const WIDEST_LANE: u64 = 128;

#[derive(Clone, Copy)]
pub struct SplitRules {
    pub loads_and_stores: bool,
    pub variable_indices: bool,
    /// Lanes stay together in vectors of up to this many bits, if at least two fit.
    pub min_bits: u64,
    pub max_lanes: usize,
    /// The widths that are not split at all.
    pub kept_widths: Widths,
}

impl Default for SplitRules {
    fn default() -> Self {
        Self {
            loads_and_stores: true,
            variable_indices: true,
            min_bits: 0,
            max_lanes: DEFAULT_MAX_LANES,
            kept_widths: Widths::NONE,
        }
    }
}

impl SplitRules {
    /// Splits only what the target lacks.
    pub fn for_target(self, target: &Target) -> Self {
        Self { kept_widths: target.vectors, ..self }
    }

    pub fn splits_everything(&self) -> bool {
        self.min_bits == 0 && self.kept_widths == Widths::NONE
    }

    /// Whether a type holds, at any depth, a vector that is split.
    pub fn splits_within(&self, facts: TypeFacts) -> bool {
        !self.kept_widths.includes(facts.widths)
    }

    /// How many lanes each piece of `ty` has. None if it stays whole or is no vector.
    pub fn piece_lanes(&self, layout: DataLayout, ty: Type) -> Option<usize> {
        let lanes = ty.nominal_lanes().filter(|&lanes| !self.kept_widths.has(lanes))?;
        if self.min_bits == 0 || lanes == 1 {
            return Some(1);
        }
        let packed = (self.min_bits / layout.bits(ty.element())).max(1) as usize;
        (packed < lanes).then_some(packed)
    }

    /// The smallest piece that the result or an operand of `inst` asks for.
    pub fn piece_of(&self, layout: DataLayout, inst: Inst) -> Outcome<Option<usize>> {
        self.smallest_piece(layout, inst, |ty| self.check_lanes(ty, *inst))
    }

    /// The same for a caller that builds only the lanes that are used, and checks their number.
    pub fn piece_of_view(&self, layout: DataLayout, inst: Inst) -> Outcome<Option<usize>> {
        self.smallest_piece(layout, inst, |ty| self.check_view(layout, ty, *inst))
    }

    fn smallest_piece(
        &self,
        layout: DataLayout,
        inst: Inst,
        check: impl Fn(Type) -> Outcome,
    ) -> Outcome<Option<usize>> {
        let mut smallest = None;
        for ty in inst.operands().map(Value::ty).chain([inst.ty()]) {
            if let Some(piece) = self.piece_lanes(layout, ty) {
                check(ty)?;
                smallest = Some(smallest.map_or(piece, |other: usize| other.min(piece)));
            }
        }
        Ok(smallest)
    }

    /// To pick the low bytes of `<1024 x i64>`, the optimizer views it as `<8192 x i8>`. So a vector
    /// passes if it could be such a view of one that is within the limit.
    pub fn check_view(&self, layout: DataLayout, vector: Type, site: Value) -> Outcome {
        self.check_lanes(vector, site).or_else(|refusal| {
            let lanes = vector.member_count();
            let joined =
                num_integer::gcd(lanes, (WIDEST_LANE / layout.bits(vector.element())).max(1));
            if lanes / joined <= self.max_lanes as u64 { Ok(()) } else { Err(refusal) }
        })
    }

    pub fn check_lanes(&self, vector: Type, site: Value) -> Outcome {
        match vector.lanes() {
            Some(lanes) if lanes > self.max_lanes => Err(Refusal::new(
                site,
                format!(
                    "{vector} has more than {} lanes; raise max-lanes to split it",
                    self.max_lanes
                ),
            )),
            _ => Ok(()),
        }
    }
}
