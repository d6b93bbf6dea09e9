//! Which vectors a pass splits, and into what.

use crate::ir::{DataLayout, Inst, Outcome, Refusal, Target, Type, TypeFacts, Value};

pub const DEFAULT_MAX_LANES: usize = 4096;

#[derive(Clone, Copy)]
pub struct SplitRules {
    pub loads_and_stores: bool,
    pub variable_indices: bool,
    /// Lanes stay together in vectors of up to this many bits, if at least two fit.
    pub min_bits: u64,
    pub max_lanes: usize,
    /// The widths that are not split at all, as in [`TypeFacts::widths`].
    pub kept_widths: u32,
}

impl Default for SplitRules {
    fn default() -> Self {
        Self {
            loads_and_stores: true,
            variable_indices: true,
            min_bits: 0,
            max_lanes: DEFAULT_MAX_LANES,
            kept_widths: 0,
        }
    }
}

impl SplitRules {
    /// Splits only what the SPIR-V environment cannot express.
    pub fn for_spirv(self, target: Target) -> Self {
        Self { kept_widths: target.spirv_widths(), ..self }
    }

    pub fn splits_everything(&self) -> bool {
        self.min_bits == 0 && self.kept_widths == 0
    }

    /// Whether a type holds, at any depth, a vector that is split.
    pub fn splits_within(&self, facts: TypeFacts) -> bool {
        facts.widths & !self.kept_widths != 0
    }

    /// How many lanes each piece of `ty` has. None if it stays whole or is no vector.
    pub fn piece_lanes(&self, layout: DataLayout, ty: Type) -> Option<usize> {
        let lanes =
            ty.lanes().filter(|&lanes| self.kept_widths & TypeFacts::width_bit(lanes) == 0)?;
        if self.min_bits == 0 || lanes == 1 || ty.element().is_pointer() {
            return Some(1);
        }
        let packed = (self.min_bits / layout.bits(ty.element())).max(1) as usize;
        (packed < lanes).then_some(packed)
    }

    /// The smallest piece that the result or an operand of `inst` asks for.
    pub fn piece_of(&self, layout: DataLayout, inst: Inst) -> Outcome<Option<usize>> {
        let mut smallest = None;
        for ty in inst.operands().map(Value::ty).chain([inst.ty()]) {
            if let Some(piece) = self.piece_lanes(layout, ty) {
                self.check_lanes(ty, *inst)?;
                smallest = Some(smallest.map_or(piece, |other: usize| other.min(piece)));
            }
        }
        Ok(smallest)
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
