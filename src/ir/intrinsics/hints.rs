//! The calls that compute nothing, and those that only a processor can run.

use super::Intrinsic;

/// A call that a program can do without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    /// Has no result that matters.
    Nothing,
    /// Gives its first operand.
    Operand,
    /// A note that some back ends take. It gives its first operand, if anything.
    Annotation,
    /// Asks what the optimizer left open, and may be answered with one, or true.
    One,
    ObjectSize,
}

#[rustfmt::skip]
const PROCESSOR_ONLY: &[&str] = &[
    "returnaddress", "addressofreturnaddress", "frameaddress", "sponentry", "stackaddress",
    "read_register", "read_volatile_register", "write_register", "thread.pointer", "localaddress",
    "localescape", "localrecover", "get.dynamic.area.offset", "stackprotector", "stackguard",
    "set.rounding", "get.fpenv", "set.fpenv", "reset.fpenv", "get.fpmode", "set.fpmode",
    "reset.fpmode", "init.trampoline", "adjust.trampoline", "clear_cache", "stackmap", "patchpoint",
    "deoptimize", "guard", "gc", "gcroot", "gcread", "gcwrite", "eh", "seh", "coro", "objc", "swift",
    "ptrauth", "xray", "asan", "hwasan", "instrprof", "call.preallocated", "load.relative", "vscale",
];

#[rustfmt::skip]
pub(super) fn entry(name: &str) -> Option<Intrinsic> {
    Some(Intrinsic::Hint(match name {
        "prefetch" | "donothing" | "pseudoprobe" | "pcmarker" | "fake.use" | "reloc.none"
        | "codeview.annotation" | "invariant.start" | "invariant.end" => Hint::Nothing,
        "annotation" | "launder.invariant.group" | "strip.invariant.group" | "threadlocal.address"
        | "preserve.static.offset" => Hint::Operand,
        "sideeffect" | "var.annotation" | "ptr.annotation" => Hint::Annotation,
        // A thread cannot stop the program, so a trap only says that what follows is unreachable.
        "trap" | "debugtrap" | "ubsantrap" => Hint::Annotation,
        // The rounding mode with this number is to nearest.
        "allow.ubsan.check" | "allow.runtime.check" | "widenable.condition" | "get.rounding" => {
            Hint::One
        }
        "objectsize" => Hint::ObjectSize,
        _ => return PROCESSOR_ONLY.contains(&name).then_some(Intrinsic::ProcessorOnly),
    }))
}
