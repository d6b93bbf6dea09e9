//! What each builtin of OpenCL does to memory, by its name in OpenCL C or in SPIR-V's spelling.

use crate::ir::AccessKind;
use crate::ir::intrinsics::demangle;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    /// Touches no global memory, as with a barrier.
    Inert,
    Query(Query),
    Vector(VectorMove),
    /// On its first operand.
    Atomic(Atomic),
    /// Stores a second result through its last operand, as `sincos` does.
    SecondResult(Second),
    /// The destination is this operand, and the source is the next.
    GroupCopy(usize),
    /// Reads or writes any amount of the buffer that is its first operand.
    Block(AccessKind),
    /// Of the buffer that is its first operand.
    Prefetch,
    /// Reads or writes the image that is its first operand.
    Image(AccessKind),
    /// Pairs the image that is its first operand with a sampler.
    SampledImage,
}

/// The type of a second result's lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Second {
    LikeFirst,
    Int,
}

/// A question about the launch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Query {
    LocalId,
    LocalLinearId,
    LocalSize,
    Dimensions,
    /// An id, a size or a count of sub-groups.
    SubGroup,
    /// An id, a size or a count across work-groups.
    Global,
}

/// One of the `vload` and `vstore` families.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VectorMove {
    pub kind: AccessKind,
    /// None in SPIR-V's spelling, where only the type says.
    pub lanes: Option<usize>,
    pub storage: Storage,
    pub rounding: Rounding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// Lanes of the value's own type.
    Plain,
    Halves,
    /// Halves that are aligned as a whole vector, so that three take the room of four.
    AlignedHalves,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Directed,
    /// Named by the last operand, in which zero is to nearest.
    ByOperand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Atomic {
    Load,
    /// Of this operand.
    Store(usize),
    /// `atomic_init`, which is a plain store.
    Init,
    /// Returns the old value.
    Update,
    /// Returns the old value too.
    CompareExchange,
    /// Reads the expected value through its second operand, and writes the old one there.
    CompareExchangeInPlace,
    SetFlag,
    ClearFlag,
}

/// Names with this prefix are reserved, so they mean the same in every language.
const SPIRV: &str = "__spirv_";

/// The `vload4` of `_Z6vload4mPKf`. Only reserved names go unmangled: a plain `barrier` is the user's.
pub fn unmangled(symbol: &str) -> Option<&str> {
    let is_reserved = symbol.starts_with("__") || symbol.starts_with("llvm.");
    demangle(symbol).map(|(name, _)| name).or(is_reserved.then_some(symbol))
}

/// A builtin that is one whatever language the module is in.
pub fn reserved(name: &str) -> Option<Builtin> {
    if let Some(intrinsic) = name.strip_prefix("llvm.") {
        return target_intrinsic(intrinsic);
    }
    let operation = name.strip_prefix(SPIRV)?;
    // `_Rfloat4` at the end names the result's type.
    let operation = operation.split_once("_R").map_or(operation, |(operation, _)| operation);
    match operation.strip_prefix("ocl_") {
        Some(extended) => extended_instruction(extended),
        None => spirv_instruction(operation),
    }
}

/// What a variable such as `__spirv_BuiltInWorkgroupId` holds.
pub fn variable(name: &str) -> Option<Builtin> {
    name.strip_prefix(SPIRV)?.strip_prefix("BuiltIn").map(spirv_query)
}

fn starts_with_any(name: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}

/// A builtin of OpenCL C.
pub fn opencl_c(name: &str) -> Option<Builtin> {
    #[rustfmt::skip]
    const GROUP_OPERATIONS: &[&str] = &[
        "all", "any", "ballot", "barrier", "broadcast", "clustered_", "elect", "inverse_ballot",
        "non_uniform_", "reduce_", "rotate", "scan_", "shuffle",
    ];
    let group_operation = ["work_group_", "sub_group_", "intel_sub_group_"]
        .into_iter()
        .find_map(|group| name.strip_prefix(group));
    Some(match name {
        "barrier" | "mem_fence" | "read_mem_fence" | "write_mem_fence" => Builtin::Inert,
        "atomic_work_item_fence" | "wait_group_events" | "get_fence" => Builtin::Inert,
        "__to_global" | "__to_local" | "__to_private" => Builtin::Inert,
        "__translate_sampler_initializer" => Builtin::Inert,
        "async_work_group_copy" | "async_work_group_strided_copy" => Builtin::GroupCopy(0),
        _ if name.starts_with("intel_sub_group_block_read") => Builtin::Block(AccessKind::Load),
        _ if name.starts_with("intel_sub_group_block_write") => Builtin::Block(AccessKind::Store),
        _ if group_operation.is_some_and(|it| starts_with_any(it, GROUP_OPERATIONS)) => {
            Builtin::Inert
        }
        _ => {
            let query = || opencl_query(name).map(Builtin::Query);
            let atomic = || atomic_named(name).map(Builtin::Atomic);
            return query()
                .or_else(atomic)
                .or_else(|| image(name))
                .or_else(|| extended_instruction(name));
        }
    })
}

fn opencl_query(name: &str) -> Option<Query> {
    Some(match name.strip_prefix("get_")? {
        "local_id" => Query::LocalId,
        "local_linear_id" => Query::LocalLinearId,
        "local_size" | "enqueued_local_size" => Query::LocalSize,
        "work_dim" => Query::Dimensions,
        "sub_group_id" | "sub_group_local_id" | "sub_group_size" | "max_sub_group_size" => {
            Query::SubGroup
        }
        "num_sub_groups" | "enqueued_num_sub_groups" => Query::SubGroup,
        "global_id" | "global_linear_id" | "global_size" | "global_offset" => Query::Global,
        "group_id" | "num_groups" => Query::Global,
        _ => return None,
    })
}

/// The `add` of `atom_add` and of `atomic_fetch_add_explicit`.
pub fn atomic_operation(name: &str) -> Option<&str> {
    let operation = name.strip_prefix("atomic_").or_else(|| name.strip_prefix("atom_"))?;
    let operation = operation.strip_suffix("_explicit").unwrap_or(operation);
    Some(operation.strip_prefix("fetch_").unwrap_or(operation))
}

pub fn atomic_named(name: &str) -> Option<Atomic> {
    Some(match atomic_operation(name)? {
        "load" => Atomic::Load,
        "store" => Atomic::Store(1),
        "init" => Atomic::Init,
        "add" | "sub" | "inc" | "dec" | "min" | "max" | "and" | "or" | "xor" => Atomic::Update,
        "xchg" | "exchange" => Atomic::Update,
        "cmpxchg" => Atomic::CompareExchange,
        "compare_exchange_strong" | "compare_exchange_weak" => Atomic::CompareExchangeInPlace,
        "flag_test_and_set" => Atomic::SetFlag,
        "flag_clear" => Atomic::ClearFlag,
        _ => return None,
    })
}

fn image(name: &str) -> Option<Builtin> {
    match name.split_once("_image")? {
        ("read", "f" | "i" | "ui" | "h") => Some(Builtin::Image(AccessKind::Load)),
        ("write", "f" | "i" | "ui" | "h") => Some(Builtin::Image(AccessKind::Store)),
        _ => None,
    }
}

/// The functions that OpenCL C and SPIR-V's `OpenCL.std` name alike.
fn extended_instruction(name: &str) -> Option<Builtin> {
    match name {
        "fract" | "modf" | "sincos" => Some(Builtin::SecondResult(Second::LikeFirst)),
        "frexp" | "lgamma_r" | "remquo" => Some(Builtin::SecondResult(Second::Int)),
        "prefetch" => Some(Builtin::Prefetch),
        _ => vector_move(name).map(Builtin::Vector),
    }
}

fn vector_move(name: &str) -> Option<VectorMove> {
    let (kind, rest) = match name.strip_prefix("vload") {
        Some(rest) => (AccessKind::Load, rest),
        None => (AccessKind::Store, name.strip_prefix("vstore")?),
    };
    let (storage, rest) = [(Storage::AlignedHalves, "a_half"), (Storage::Halves, "_half")]
        .into_iter()
        .find_map(|(storage, infix)| Some((storage, rest.strip_prefix(infix)?)))
        .unwrap_or((Storage::Plain, rest));
    let (count, suffix) = rest.split_at(rest.find('_').unwrap_or(rest.len()));
    let lanes = match count {
        "n" => None,
        "" if storage != Storage::Plain => Some(1),
        "2" | "3" | "4" | "8" | "16" => count.parse().ok(),
        _ => return None,
    };
    let rounding = match suffix {
        "" => Rounding::Nearest,
        _ if kind == AccessKind::Load || storage == Storage::Plain => return None,
        "_rte" => Rounding::Nearest,
        "_rtz" | "_rtp" | "_rtn" => Rounding::Directed,
        "_r" => Rounding::ByOperand,
        _ => return None,
    };
    Some(VectorMove { kind, lanes, storage, rounding })
}

fn spirv_instruction(name: &str) -> Option<Builtin> {
    const INERT: &[&str] =
        &["ControlBarrier", "MemoryBarrier", "GenericCastToPtr", "SubgroupShuffle"];
    #[rustfmt::skip]
    const GROUP_OPERATIONS: &[&str] = &[
        "All", "Any", "Bitwise", "Broadcast", "FAdd", "FMax", "FMin", "FMul", "IAdd", "IMul", "Logical",
        "NonUniform", "SMax", "SMin", "UMax", "UMin", "WaitEvents",
    ];
    if let Some(query) = name.strip_prefix("BuiltIn") {
        return Some(spirv_query(query));
    }
    if let Some(operation) = name.strip_prefix("Atomic") {
        return spirv_atomic(operation).map(Builtin::Atomic);
    }
    let group_operation = name.strip_prefix("Group");
    Some(match name {
        "GroupAsyncCopy" => Builtin::GroupCopy(1),
        "SubgroupBlockReadINTEL" => Builtin::Block(AccessKind::Load),
        "SubgroupBlockWriteINTEL" => Builtin::Block(AccessKind::Store),
        "ImageRead" | "ImageSampleExplicitLod" => Builtin::Image(AccessKind::Load),
        "ImageWrite" => Builtin::Image(AccessKind::Store),
        "SampledImage" => Builtin::SampledImage,
        _ if starts_with_any(name, INERT) => Builtin::Inert,
        _ if group_operation.is_some_and(|it| starts_with_any(it, GROUP_OPERATIONS)) => {
            Builtin::Inert
        }
        _ => return None,
    })
}

fn spirv_query(name: &str) -> Builtin {
    Builtin::Query(match name {
        "LocalInvocationId" => Query::LocalId,
        "LocalInvocationIndex" => Query::LocalLinearId,
        "WorkgroupSize" | "EnqueuedWorkgroupSize" => Query::LocalSize,
        "WorkDim" => Query::Dimensions,
        "SubgroupId" | "SubgroupLocalInvocationId" | "SubgroupSize" | "SubgroupMaxSize" => {
            Query::SubGroup
        }
        "NumSubgroups" | "NumEnqueuedSubgroups" => Query::SubGroup,
        "GlobalInvocationId" | "GlobalLinearId" | "GlobalSize" | "GlobalOffset" => Query::Global,
        "WorkgroupId" | "NumWorkgroups" => Query::Global,
        _ => return Builtin::Inert,
    })
}

fn spirv_atomic(operation: &str) -> Option<Atomic> {
    Some(match operation {
        "Load" => Atomic::Load,
        "Store" => Atomic::Store(3),
        "Exchange" | "IIncrement" | "IDecrement" | "IAdd" | "ISub" | "And" | "Or" | "Xor" => {
            Atomic::Update
        }
        "SMin" | "UMin" | "SMax" | "UMax" | "FAddEXT" | "FMinEXT" | "FMaxEXT" => Atomic::Update,
        "CompareExchange" | "CompareExchangeWeak" => Atomic::CompareExchange,
        "FlagTestAndSet" => Atomic::SetFlag,
        "FlagClear" => Atomic::ClearFlag,
        _ => return None,
    })
}

/// What a barrier or a query becomes once a target's library is linked. LLVM says of these barriers
/// that they touch all memory, so that nothing is moved across them.
fn target_intrinsic(name: &str) -> Option<Builtin> {
    #[rustfmt::skip]
    const BARRIERS: &[&str] = &[
        "amdgcn.s.barrier", "amdgcn.wave.barrier", "nvvm.barrier0", "nvvm.barrier.cta.", "nvvm.bar.",
        "nvvm.membar.", "spv.group.memory.barrier", "dx.group.memory.barrier",
    ];
    if starts_with_any(name, BARRIERS) {
        return Some(Builtin::Inert);
    }
    let query = name.strip_prefix("spv.")?;
    let query = query.strip_suffix(".i64").or_else(|| query.strip_suffix(".i32")).unwrap_or(query);
    Some(Builtin::Query(match query {
        "thread.id.in.group" => Query::LocalId,
        "workgroup.size" => Query::LocalSize,
        "thread.id" | "group.id" | "num.workgroups" | "global.size" | "global.offset" => {
            Query::Global
        }
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_mangled_and_reserved_symbols_have_a_name() {
        assert_eq!(unmangled("_Z6vload4mPKf"), Some("vload4"));
        assert_eq!(unmangled("__to_global"), Some("__to_global"));
        for symbol in ["barrier", "_Z", "_Z99short", "_ZN2my7barrierEj", "_Z1é"] {
            assert_eq!(unmangled(symbol), None, "{symbol}");
        }
    }

    #[test]
    fn both_spellings_mean_the_same() {
        for (c, spirv) in [
            ("barrier", "ControlBarrier"),
            ("sub_group_reduce_add", "GroupIAdd"),
            ("get_local_id", "BuiltInLocalInvocationId"),
            ("get_num_groups", "BuiltInNumWorkgroups"),
            ("atom_inc", "AtomicIIncrement"),
            ("atomic_fetch_xor_explicit", "AtomicXor"),
            ("atomic_cmpxchg", "AtomicCompareExchange"),
            ("vload_half", "ocl_vload_half_Rfloat"),
            ("lgamma_r", "ocl_lgamma_r"),
            ("read_imageui", "ImageRead_Ruint4"),
        ] {
            assert!(opencl_c(c).is_some(), "{c}");
            assert!(opencl_c(c) == reserved(&format!("{SPIRV}{spirv}")), "{c}");
        }
    }

    #[test]
    fn lookalikes_and_builtins_with_hidden_memory_are_unknown() {
        let lookalikes = ["vload", "vload5", "vload4_rte", "vstore_half4_up", "atomic_list_push"];
        for name in lookalikes.into_iter().chain(["printf", "work_group_reserve_read_pipe"]) {
            assert!(opencl_c(name).is_none(), "{name}");
        }
        for name in ["ocl_printf", "GroupReserveReadPipePackets", "EnqueueKernel"] {
            assert!(reserved(&format!("{SPIRV}{name}")).is_none(), "{name}");
        }
    }
}
