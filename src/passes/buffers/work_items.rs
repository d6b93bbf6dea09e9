//! The ranges of work-item ids and sizes, which LLVM takes for any integer.

use crate::analysis::opencl::{self, Builtin, Builtins, Query};
use crate::analysis::pointer::origins::Origins;
use crate::ir::{Access, AssumedBounds, Filter, Function, Inst, Opcode};

/// OpenCL leaves the limit to the device. A GPU's is about a thousand, but an FPGA's can be this.
const MAX_GROUP_SIZE: u64 = i32::MAX as u64;

/// The host may start global ids at any offset, so it takes a promise to bound them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlobalIds {
    Any,
    /// If they have 64 bits.
    NonNegative,
}

/// The most work-items that a group of a kernel can have.
struct GroupSize {
    by_dimension: [u64; 3],
    total: u64,
}

impl GroupSize {
    const ANY: Self = Self { by_dimension: [MAX_GROUP_SIZE; 3], total: MAX_GROUP_SIZE };

    fn of(kernel: Function) -> Self {
        // Called as a function, it runs in the groups of its caller.
        if super::is_called(kernel) {
            return Self::ANY;
        }
        let is_size = |size: &u64| (1..=MAX_GROUP_SIZE).contains(size);
        let required = kernel.attachment(c"reqd_work_group_size").into_iter();
        let required: Option<Vec<u64>> =
            required.map(|it| it?.as_unsigned().filter(is_size)).collect();
        if let Some(&[x, y, z]) = required.as_deref() {
            let total = (x * y).saturating_mul(z).min(MAX_GROUP_SIZE);
            return Self { by_dimension: [x, y, z], total };
        }
        let limits = kernel.attribute("amdgpu-flat-work-group-size");
        let total = limits.and_then(|it| it.split_once(',')?.1.trim().parse().ok().filter(is_size));
        total.map_or(Self::ANY, |total| Self { by_dimension: [total; 3], total })
    }

    /// In the dimension that `query` asks about, or in the largest if that is not known.
    fn along(&self, query: Inst) -> u64 {
        let dimension =
            query.as_op(Opcode::Call).and_then(|call| call.arguments().next()?.as_unsigned());
        let known =
            dimension.and_then(|dimension| self.by_dimension.get(usize::try_from(dimension).ok()?));
        known.copied().unwrap_or_else(|| self.by_dimension.into_iter().fold(1, u64::max))
    }
}

/// Has LLVM's analyses know the range of each id and size that `kernel` asks for.
pub fn assume_ranges(
    kernel: Function,
    builtins: Builtins,
    origins: &mut Origins,
    global_ids: GlobalIds,
) -> AssumedBounds {
    let (group, mut bounds) = (GroupSize::of(kernel), AssumedBounds::default());
    for inst in kernel.instructions(Filter::of(&[Opcode::Call, Opcode::Load])) {
        let builtin = match inst.as_access() {
            Some(load) => variable_read_by(load, origins),
            None => builtins.called_by(inst),
        };
        let Some(Builtin::Query(query)) = builtin else { continue };
        let end = match query {
            Query::LocalId => group.along(inst),
            Query::LocalLinearId => group.total,
            Query::LocalSize => group.along(inst) + 1,
            Query::Dimensions => 4,
            Query::SubGroup => MAX_GROUP_SIZE + 1,
            Query::Global if global_ids == GlobalIds::NonNegative => 1 << 63,
            Query::Global => continue,
        };
        bounds.assume_below(inst, end);
    }
    bounds
}

/// The builtin variable that `load` reads whole lanes of. Any other load could mix two ids.
fn variable_read_by(load: Access, origins: &mut Origins) -> Option<Builtin> {
    let origin = origins.of(load.pointer());
    let source = origin.source()?;
    let builtin = opencl::variable(source)?;
    let lane = source.as_variable()?.stored_type().scalar();
    let bytes = u64::from(lane.integer_bits()?.div_ceil(8));
    let is_on_a_lane = [origin.grid.unit, origin.grid.phase.unsigned_abs()]
        .iter()
        .all(|it| it.is_multiple_of(bytes));
    (load.ty().scalar() == lane && is_on_a_lane).then_some(builtin)
}
