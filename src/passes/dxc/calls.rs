//! Reads DXC's `dx.hl.<group>.<operation>.<signature>` calls, whose first argument is an opcode.

use super::Fault;
use super::values::{Cast, Signedness, Values};
use super::views::View;
use crate::analysis::pointer::origins::Origins;
use crate::ir::intrinsics::DXC_PREFIX;
use crate::ir::{
    DXC_MATRIX_PREFIX, Editor, Filter, Function, Inst, Opcode, Refusal, dxc_matrix_shape,
};

#[derive(Clone, Copy)]
enum Operation {
    /// `m[i]`, with one index for each column.
    Row,
    /// `m._11_22`, with a constant vector of indices.
    Elements,
    Load,
    Store,
    Init,
    Cast(Cast),
}

/// Group, opcode, the name that goes with it, and what it does. Orientation is already in the indices.
const OPERATIONS: [(&str, u64, &str, Operation); 17] = [
    ("subscript", 1, "colMajor[]", Operation::Row),
    ("subscript", 2, "rowMajor[]", Operation::Row),
    ("subscript", 3, "colMajor_m", Operation::Elements),
    ("subscript", 4, "rowMajor_m", Operation::Elements),
    ("matldst", 0, "colLoad", Operation::Load),
    ("matldst", 1, "colStore", Operation::Store),
    ("matldst", 2, "rowLoad", Operation::Load),
    ("matldst", 3, "rowStore", Operation::Store),
    ("init", 0, "", Operation::Init),
    ("cast", 0, "default", Operation::Cast(Cast::Convert(Signedness::Signed, Signedness::Signed))),
    (
        "cast",
        1,
        "unsignedUnsigned",
        Operation::Cast(Cast::Convert(Signedness::Unsigned, Signedness::Unsigned)),
    ),
    (
        "cast",
        2,
        "fromUnsigned",
        Operation::Cast(Cast::Convert(Signedness::Unsigned, Signedness::Signed)),
    ),
    (
        "cast",
        3,
        "toUnsigned",
        Operation::Cast(Cast::Convert(Signedness::Signed, Signedness::Unsigned)),
    ),
    ("cast", 4, "colMatToVec", Operation::Cast(Cast::Flatten)),
    ("cast", 5, "rowMatToVec", Operation::Cast(Cast::Flatten)),
    ("cast", 6, "colMatToRowMat", Operation::Cast(Cast::ToRowMajor)),
    ("cast", 7, "rowMatToColMat", Operation::Cast(Cast::ToColumnMajor)),
];

/// The opcodes of subscripts into resources, constant buffers and vectors.
const OTHER_SUBSCRIPTS: [u64; 4] = [0, 5, 6, 7];

pub fn lower(editor: &Editor, function: Function) {
    let calls = editor.instructions_in_order(function, Filter::CALLS);
    let (mut origins, mut values) = (Origins::new(editor), Values::default());
    let mut chosen = Vec::new();
    // Whether a pointer is into a resource is decided before any view turns into a plain address.
    for call in calls {
        let Some(callee) = call.callee().filter(|callee| callee.name().starts_with(DXC_PREFIX))
        else {
            continue;
        };
        let is_in_resource = call
            .arguments()
            .nth(1)
            .is_some_and(|pointer| pointer.ty().is_pointer() && origins.of(pointer).is_resource());
        if !is_in_resource {
            chosen.push((call, callee));
        }
    }
    for (call, callee) in chosen {
        let name = callee.name();
        let lowered = operation(&name, call).and_then(|operation| match operation {
            None => Ok(()),
            Some(_) if call.opcode() != Opcode::Call => Err("it is invoked".into()),
            Some(Operation::Row) => View::of_row(call, shape(&name)?)?.lower(editor),
            Some(Operation::Elements) => View::of_elements(call, shape(&name)?)?.lower(editor),
            Some(Operation::Load) => values.load(editor, call),
            Some(Operation::Store) => values.store(editor, call),
            Some(Operation::Init) => values.init(editor, call),
            Some(Operation::Cast(cast)) => values.cast(editor, call, cast),
        });
        if let Err(fault) = lowered {
            editor.error(Refusal::new(*call, format!("malformed call of \"{name}\": {fault}")));
        }
    }
}

/// None for a call that is not about matrices.
fn operation(name: &str, call: Inst) -> Result<Option<Operation>, Fault> {
    let mut words = name[DXC_PREFIX.len()..].split('.');
    let (group, spelled) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let in_group = || OPERATIONS.iter().filter(|entry| entry.0 == group);
    let opcode = call.arguments().next().and_then(|opcode| opcode.as_unsigned());
    let (by_opcode, by_name) = (
        in_group().find(|entry| Some(entry.1) == opcode),
        in_group().find(|entry| entry.2 == spelled),
    );
    let has_matrix = call.arguments().chain([*call]).any(|value| value.ty().is_dxc_matrix());
    let is_other = match group {
        "subscript" => {
            by_name.is_none() && opcode.is_some_and(|opcode| OTHER_SUBSCRIPTS.contains(&opcode))
        }
        "matldst" => false,
        "init" | "cast" => !has_matrix,
        _ => true,
    };
    match (opcode, by_opcode, by_name) {
        _ if is_other => Ok(None),
        (None, ..) => Err("its opcode is not a constant".into()),
        (Some(opcode), None, _) => Err(format!("{opcode} is not an opcode of {group}")),
        (Some(opcode), Some(_), Some(named)) if named.1 != opcode => {
            Err(format!("its opcode is {opcode}, but that of {spelled} is {}", named.1))
        }
        (_, Some(entry), _) => Ok(Some(entry.3)),
    }
}

/// Pointers have no pointee types now, but the name still spells the matrix.
fn shape(name: &str) -> Result<(usize, usize), Fault> {
    let matrix = name.split_once(DXC_MATRIX_PREFIX).and_then(|(_, rest)| dxc_matrix_shape(rest));
    matrix.ok_or_else(|| "its name has no matrix type of 1 to 4 rows and columns".into())
}
