//! The passes that each pipeline stands for.

use super::parameters::Parameters;
use super::rules::{NATIVE_VECTORS, lane_limit, scalarizer_rules};

/// The text of each member, or None if `name` is no pipeline.
pub fn members(name: &str, parameters: &mut Parameters) -> Option<Vec<String>> {
    let list = match name {
        "dxil-pipeline" => dxil,
        "spirv-pipeline" => spirv,
        "spirv-vector-legalization" => spirv_vectors,
        _ => return None,
    };
    Some(list(parameters))
}

fn dxil(parameters: &mut Parameters) -> Vec<String> {
    let prefix = if parameters.flag(NATIVE_VECTORS, true) { "" } else { "no-" };
    let native = &format!("{prefix}{NATIVE_VECTORS}");
    // All that is left is for the scalarizer.
    let scalarizer =
        &format!("dxil-scalarizer<{}>", [parameters.given(), vec![native]].concat().join(";"));
    let rules = scalarizer_rules(parameters);
    let limit = format!("max-lanes={}", rules.max_lanes);
    let splitting = [
        "dxc-import",
        "repair-arguments",
        "prepare-shader",
        &format!("dxil-matrix-lowering<{limit}>"),
        // The scalarizer splits the vectors, and only their demanded lanes.
        "scalarize-aggregates<no-vectors>",
        &format!("dxil-data-scalarization<split-lanes;{limit};{native}>"),
        scalarizer,
        "dxil-flatten-arrays<no-addressing>",
        // Some formulas compute in a wider integer.
        "expand-operations",
        "legalize-integers",
    ];
    // Lanes that were kept together may have become too wide for that.
    let again = (rules.min_bits > 0).then_some(scalarizer.as_str());
    // The passes before the last make `freeze` and rely on it.
    let ending = ["legalize-addressing", "dxil-remove-poison"];
    splitting.into_iter().chain(again).chain(ending).map(String::from).collect()
}

fn spirv(parameters: &mut Parameters) -> Vec<String> {
    let limit = format!("max-lanes={}", lane_limit(parameters).max_lanes);
    [
        "dxc-import",
        "repair-arguments",
        "prepare-shader",
        &format!("dxil-matrix-lowering<{limit}>"),
        "spirv-opall-lowering",
        "spirv-split-aggregates<all>",
        "spirv-fit-texels",
        &format!("spirv-split-data<{limit}>"),
        &format!("spirv-split-vectors<{limit}>"),
        // Splitting can lay bare a load, an insert and a store of a vector that stays whole.
        "narrow-accesses",
        "spirv-fit-builtins",
        "expand-operations",
        "legalize-integers",
        "spirv-fit-transfers",
        "spirv-fit-environment",
        "spirv-structurize",
        "spirv-buffer-layouts",
        "legalize-addressing",
        "spirv-break-patterns",
        "spirv-guard",
        "spirv-verify",
    ]
    .map(String::from)
    .into()
}

fn spirv_vectors(parameters: &mut Parameters) -> Vec<String> {
    let limit = format!("max-lanes={}", lane_limit(parameters).max_lanes);
    [
        "dxc-import",
        "spirv-split-aggregates",
        &format!("spirv-split-data<{limit}>"),
        &format!("spirv-split-vectors<{limit}>"),
        "legalize-addressing",
    ]
    .map(String::from)
    .into()
}
