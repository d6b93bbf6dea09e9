//! What DXC's metadata says about a module.

use super::KNOWN_RELEASES;
use super::tessellation::Partitioning;
use crate::ir::{Editor, Function, Module, Outcome, Refusal, Value};

/// Refuses intrinsics from a DXC that numbered them differently, which would be taken for others.
pub fn check_release(editor: &Editor) -> Outcome {
    let idents = editor.module.named_metadata(c"llvm.ident").into_iter();
    let mut idents =
        idents.filter_map(|node| Some((*node.metadata_operands().first()?)?.metadata_text()));
    let Some(ident) = idents.find(|ident| is_too_old(ident)) else { return Ok(()) };
    match editor.module.functions().find(|function| function.name_starts_with("dx.hl.op.")) {
        Some(intrinsic) => Err(Refusal::new(
            *intrinsic,
            format!("\"{ident}\" has other opcodes: {KNOWN_RELEASES}"),
        )),
        None => Ok(()),
    }
}

/// Reads text like `dxcoob 1.7.2308.7 (69e54e290)`. The third number is the year and month of a
/// release, and zero in any other build.
fn is_too_old(ident: &str) -> bool {
    let version =
        ident.strip_prefix("dxc").and_then(|rest| rest.split(' ').nth(1)).unwrap_or_default();
    let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
    matches!(numbers[..], [1, ..8, ..] | [1, 8, 1..2505, ..])
}

/// That of the hull shader whose patch constants `function` computes. A function that is only
/// called from there gets the one that all hull shaders of the module share, if they do.
pub fn partitioning(function: Function) -> Option<Partitioning> {
    let entries = Module::of(function).named_metadata(c"dx.fnprops");
    let mut shaders: Vec<_> = entries.into_iter().filter_map(hull_shader).collect();
    if shaders.iter().any(|&(constants, _)| constants == *function) {
        shaders.retain(|&(constants, _)| constants == *function);
    }
    let &(_, first) = shaders.first()?;
    shaders.iter().all(|&(_, other)| other == first).then_some(first)
}

/// The patch constant function and the partitioning, if these are the properties of a hull shader.
fn hull_shader(properties: Value) -> Option<(Value, Partitioning)> {
    const HULL: u64 = 3;
    let [_, Some(stage), Some(constants), _domain, Some(partitioning), ..] =
        properties.metadata_operands()[..]
    else {
        return None;
    };
    let partitioning = match (stage.as_unsigned()?, partitioning.as_unsigned()?) {
        (HULL, 1) => Partitioning::Integer,
        (HULL, 2) => Partitioning::PowerOfTwo,
        (HULL, 3) => Partitioning::FractionalOdd,
        (HULL, 4) => Partitioning::FractionalEven,
        _ => return None,
    };
    Some((constants, partitioning))
}

#[cfg(test)]
mod tests {
    use super::is_too_old;

    #[test]
    fn only_releases_known_to_be_old_are_refused() {
        let old = [
            "dxcoob 1.7.2308.7 (69e54e290)",
            "dxcoob 1.8.2502.8 (b4711839e)",
            "dxc(private) 1.7.0.4135 (main, 0)",
        ];
        let others = [
            "dxcoob 1.8.2505.32 (b106a961d)",
            "dxc(private) 1.8.0.4928 (main, 0)",
            "dxc(private) 1.10.0.0",
            "dxc",
            "clang version 22.1.8",
        ];
        old.iter().for_each(|ident| assert!(is_too_old(ident), "{ident}"));
        others.iter().for_each(|ident| assert!(!is_too_old(ident), "{ident}"));
    }
}
