//! The parameters that say which vectors are split. Several passes and pipelines share them.

use super::parameters::Parameters;
use crate::analysis::split_rules::{DEFAULT_MAX_LANES, SplitRules};
use crate::target::{Conventions, Target};

pub const NATIVE_VECTORS: &str = "native-vectors";

pub fn lane_limit(parameters: &mut Parameters) -> SplitRules {
    SplitRules {
        max_lanes: parameters.number("max-lanes", DEFAULT_MAX_LANES),
        ..SplitRules::default()
    }
}

pub fn scalarizer_rules(parameters: &mut Parameters) -> SplitRules {
    SplitRules {
        loads_and_stores: parameters.flag("load-store", true),
        variable_indices: parameters.flag("variable-insert-extract", true),
        min_bits: parameters.number("min-bits", 0),
        ..lane_limit(parameters)
    }
}

/// Has the rules spare the vectors that DXIL has from Shader Model 6.9, if the parameter says so.
pub fn native_vectors(
    parameters: &mut Parameters,
) -> impl Fn(SplitRules, &Target) -> SplitRules + use<> {
    let is_wanted = parameters.flag(NATIVE_VECTORS, false);
    move |rules, target| {
        let is_dxil = target.conventions.contains(Conventions::VALIDATED_AS_DXIL);
        if is_wanted && is_dxil { rules.for_target(target) } else { rules }
    }
}
