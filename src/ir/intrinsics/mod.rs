//! Intrinsics, and the functions that behave like them.

mod hints;
mod image;
mod kinds;
mod mangled;
mod names;
mod table;

pub use self::hints::Hint;
pub use self::image::Image;
pub use self::kinds::*;
pub use self::mangled::{
    demangle, is_unsigned, mangle, opencl_test, spirv_test, spirv_test_name, symbol_of,
};
pub use self::names::{Callee, Math, Native};
pub(super) use self::table::look_up;
pub use self::table::unconstrained;

pub fn is_intrinsic(name: &str) -> bool {
    name.starts_with("llvm.")
}

/// The operation of a target that `name` stands for, with any types after it.
pub fn native(name: &str) -> Option<Native> {
    prefixes(name.strip_prefix("llvm.")?).find_map(Native::named)
}

/// `a.b.c`, `a.b` and `a`.
fn prefixes(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

/// Whether a call is of an operation whose types the target fixes, and not of a function.
pub fn is_operation(name: &str) -> bool {
    is_built_in(name) || name.starts_with("dx.op.")
}

/// Whether a declaration stands for an operation, so that nobody misses it once it is unused.
pub fn is_built_in(name: &str) -> bool {
    is_intrinsic(name)
        || opencl_test(name).is_some()
        || spirv_test(name).is_some()
        || mangled::faulty_conversion(name).is_some()
}

/// The name of an overloaded intrinsic with `lanes` lanes in place of each of its vectors.
pub fn rename_for_lanes(name: &str, lanes: usize) -> String {
    let respell = |word: &str| {
        let counted =
            word.strip_prefix('v').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        match counted.map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit())) {
            Some(lane) if lanes == 1 => lane.to_owned(),
            Some(lane) => format!("v{lanes}{lane}"),
            None => word.to_owned(),
        }
    };
    name.split('.').map(respell).collect::<Vec<_>>().join(".")
}
