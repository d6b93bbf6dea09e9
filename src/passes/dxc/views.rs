//! DXC's matrix subscripts. A subscript is a view, not an address: its lane `k` stands for the
//! element at position `index[k]`. Each access through it goes to just those elements.

use super::matrices::{Cells, cell_type, size_in_name};
use super::{Fault, callee_name};
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::uses::Use;
use crate::ir::{Access, AccessKind, Builder, Editor, Inst, Opcode, Type, Value};
use crate::rewrite::address::arithmetic;
use crate::rewrite::memory::replace_with_lanes;
use crate::rewrite::vector::dynamic_index::pick;

pub struct View {
    call: Inst,
    /// The positions of its lanes in the matrix.
    positions: Vec<Value>,
}

/// What is done through a view.
enum Action {
    /// An access to as many lanes as it has, from the first.
    Access(Access),
    /// A GEP to the lane at this index.
    Address(Inst, Offset),
}

impl View {
    pub fn of_row(call: Inst) -> Result<Self, Fault> {
        let shape = shape_of(call)?;
        let positions: Vec<Value> = call.arguments().skip(2).collect();
        if positions.len() != shape.1
            || !positions.iter().all(|position| position.ty().is_integer())
        {
            return Err(format!(
                "a row of {} columns needs as many integer indices, and it has {}",
                shape.1,
                positions.len()
            ));
        }
        Self::new(call, positions, shape)
    }

    pub fn of_elements(call: Inst) -> Result<Self, Fault> {
        let shape = shape_of(call)?;
        let is_list = |list: &Value| {
            call.argument_count() == 3
                && list.is_constant()
                && list.ty().lanes().is_some_and(|lanes| lanes <= 4)
        };
        let lanes = |list: Value| {
            (0..list.ty().member_count())
                .map(|lane| list.constant_member(lane).filter(|lane| lane.as_unsigned().is_some()))
                .collect()
        };
        let positions = call.arguments().nth(2).filter(is_list).and_then(lanes);
        Self::new(call, positions.ok_or("it needs one constant vector of 1 to 4 indices")?, shape)
    }

    fn new(
        call: Inst,
        positions: Vec<Value>,
        (rows, columns): (usize, usize),
    ) -> Result<Self, Fault> {
        if !call.ty().is_pointer() || !call.operand(1).ty().is_pointer() {
            return Err("it must take a pointer and return one".into());
        }
        match positions
            .iter()
            .find(|position| position.as_unsigned().is_some_and(|at| at >= (rows * columns) as u64))
        {
            Some(index) => Err(format!(
                "index {} is out of range for a {rows}x{columns} matrix",
                index.as_signed().unwrap_or(i64::MAX)
            )),
            None => Ok(Self { call, positions }),
        }
    }

    pub fn lower(self, editor: &Editor) -> Result<(), Fault> {
        let lane_type = self.lane_type(editor)?;
        if let [position] = self.positions[..] {
            self.replace_by_address(&editor.before(self.call), self.call, position, lane_type);
            return Ok(());
        }
        let mut actions = self.actions(editor, lane_type)?;
        // A lane's index may be loaded through the view, so it is used before any load is replaced.
        actions.sort_by_key(|action| matches!(action, Action::Access(_)));
        for action in actions {
            match action {
                Action::Access(access) => access_elements(
                    &editor.before(access.inst),
                    access,
                    self.call.operand(1),
                    &self.positions,
                ),
                Action::Address(gep, lane) => {
                    let builder = &editor.before(gep);
                    let int = editor.module.int(32);
                    let position = lane
                        .as_constant()
                        .map(|lane| self.positions[lane as usize])
                        .unwrap_or_else(|| {
                            let positions: Vec<Value> = self
                                .positions
                                .iter()
                                .map(|&position| builder.resize(Opcode::SExt, position, int))
                                .collect();
                            pick(builder, &positions, arithmetic::emit(builder, &lane, int))
                        });
                    self.replace_by_address(builder, gep, position, lane_type);
                }
            }
        }
        editor.erase(self.call);
        Ok(())
    }

    /// What the name says that the view points at, as in `colMajor[].rn.<3 x float>* (...)`.
    fn lane_type(&self, editor: &Editor) -> Result<Type, Fault> {
        let name = callee_name(self.call);
        let result = name.split('*').next().unwrap_or_default();
        let mut words = result.rsplit(|c: char| !c.is_ascii_alphanumeric());
        words
            .find_map(|word| editor.module.scalar_named(word))
            .ok_or_else(|| "its name has no element type".into())
    }

    fn actions(&self, editor: &Editor, lane_type: Type) -> Result<Vec<Action>, Fault> {
        let (mut actions, mut aliases, mut pending) = (Vec::new(), Vec::new(), vec![*self.call]);
        let lanes = self.positions.len();
        while let Some(view) = pending.pop() {
            for user in view.users().filter_map(Value::as_inst) {
                let escape = || format!("the view escapes to a {}", user.opcode().text());
                match Use::of(editor, view, *user) {
                    Use::Access(access)
                        if holds_lanes(editor, access.ty(), lane_type, lanes)
                            && access.is_simple() =>
                    {
                        actions.push(Action::Access(access))
                    }
                    // The GEP to the first lane may have been folded away.
                    Use::Access(access)
                        if holds_lanes(editor, access.ty(), lane_type, 1)
                            && !access.ty().is_vector() =>
                    {
                        actions.push(Action::Access(access));
                    }
                    Use::Step => {
                        let mut bytes = Offset::of_gep(editor, *user).ok_or_else(escape)?;
                        let stride = if user.gep_source().is_vector() {
                            editor.layout.store_size(lane_type)
                        } else {
                            editor.layout.size(lane_type)
                        };
                        let lane = bytes.take_steps(stride);
                        let reaches_neighbours = |next: Value| match Use::of(editor, *user, next) {
                            Use::Access(access) => !holds_lanes(editor, access.ty(), lane_type, 1),
                            usage => matches!(usage, Use::Step | Use::Transfer(_)),
                        };
                        if !bytes.is_zero() || user.users().any(reaches_neighbours) {
                            return Err("a GEP on the view does not select one lane".into());
                        }
                        if let Some(lane) =
                            lane.as_constant().filter(|lane| !(0..lanes as i64).contains(lane))
                        {
                            return Err(format!(
                                "lane {lane} is out of range for a view of {lanes}"
                            ));
                        }
                        actions.push(Action::Address(user, lane));
                    }
                    Use::Alias => {
                        pending.push(*user);
                        aliases.push(*user);
                    }
                    _ => return Err(escape()),
                }
            }
        }
        aliases.into_iter().for_each(|alias| editor.erase_if_unused(alias));
        Ok(actions)
    }

    /// The pointer to one element is a real address, and may feed anything.
    fn replace_by_address(&self, builder: &Builder, pointer: Inst, position: Value, element: Type) {
        let (editor, matrix) = (builder.editor, self.call.operand(1));
        let is_bool = |access: &Access| {
            access.pointer() == *pointer && access.ty().scalar().is_bool() && access.is_simple()
        };
        for access in pointer
            .users()
            .filter_map(|user| user.as_inst()?.as_access())
            .filter(is_bool)
            .collect::<Vec<_>>()
        {
            access_elements(&editor.before(access.inst), access, matrix, &[position]);
        }
        let address =
            Cells { pointer: matrix, element, model: pointer }.at(builder, position).pointer;
        editor.replace(pointer, builder.cast(Opcode::AddrSpaceCast, address, pointer.ty()));
    }
}

/// Pointers have no pointee types now, but the name still spells the matrix.
fn shape_of(call: Inst) -> Result<(usize, usize), Fault> {
    size_in_name(&callee_name(call))
        .ok_or_else(|| "its name has no matrix type of 1 to 4 rows and columns".into())
}

/// Whether `ty` is up to `lanes` elements, or has their size.
fn holds_lanes(editor: &Editor, ty: Type, lane_type: Type, lanes: usize) -> bool {
    let size = |ty| editor.layout.store_size(cell_type(editor.module, ty));
    ty.scalar().is_number()
        && size(ty.scalar()) == size(lane_type)
        && ty.lanes().unwrap_or(1) <= lanes
}

fn access_elements(builder: &Builder, access: Access, matrix: Value, positions: &[Value]) {
    let cells = Cells { pointer: matrix, element: access.ty().scalar(), model: access.inst };
    let positions = positions.iter().take(access.ty().lanes().unwrap_or(1));
    if !access.is_simple() {
        let first = positions.map(|&position| cells.at(builder, position).pointer).next();
        first.into_iter().for_each(|pointer| {
            builder.editor.set_operand(*access.inst, access.pointer_index(), pointer)
        });
    } else if access.kind == AccessKind::Load {
        replace_with_lanes(
            builder,
            access.inst,
            &positions.map(|&position| cells.load(builder, position)).collect::<Vec<_>>(),
        );
    } else {
        positions
            .zip(builder.lanes(access.stored()))
            .for_each(|(&position, lane)| cells.store(builder, position, lane));
        builder.editor.erase(access.inst);
    }
}
