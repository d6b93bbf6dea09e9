//! The uses of pointers that a target with logical addressing cannot express.

use super::objects::{Kind, Object};

use super::origins::Origins;
use super::uses::Transfer;
use crate::ir::{Editor, Filter, Function, Inst, Opcode, Reason, Type, Value};

const CHOICE: Reason = Reason {
    name: "Choice",
    text: "it chooses a pointer or a resource whose uses are not all in sight",
};
const NUMBER: Reason = Reason { name: "Number", text: "it treats an address as a number" };
const ARITHMETIC: Reason = Reason {
    name: "Arithmetic",
    text: "it adds to a pointer that is not only loaded from and stored to",
};
const UNKNOWN: Reason =
    Reason { name: "Unknown", text: "its pointer comes from memory, from a call or from a number" };
const OTHER_TYPE: Reason = Reason {
    name: "OtherType",
    text: "it cannot be split or cast, and the storage holds another type",
};
const TRANSFER: Reason = Reason { name: "Transfer", text: "it copies bytes" };

const CANDIDATES: Filter = Filter::POINTERS.or(Filter::of(&[Opcode::Phi, Opcode::Select]));

pub struct Leftovers<'e> {
    editor: &'e Editor,
    origins: Origins<'e>,
}

impl<'e> Leftovers<'e> {
    pub fn new(editor: &'e Editor) -> Self {
        Self { editor, origins: Origins::new(editor) }
    }

    pub fn in_function(&mut self, function: Function) -> Vec<(Inst, Reason)> {
        function.instructions(CANDIDATES).filter_map(|inst| Some((inst, self.of(inst)?))).collect()
    }

    pub fn of(&mut self, inst: Inst) -> Option<Reason> {
        match inst.opcode() {
            _ if !inst.matches(CANDIDATES) => None,
            Opcode::Phi | Opcode::Select => inst.ty().is_address().then_some(CHOICE),
            Opcode::PtrToInt | Opcode::IntToPtr | Opcode::ICmp => Some(NUMBER),
            Opcode::Gep => {
                (!self.is_left_to_back_end(*inst) && pointee(*inst).is_none()).then_some(ARITHMETIC)
            }
            Opcode::Call => Transfer::of(self.editor, inst).map(|_| TRANSFER),
            _ => {
                let access = inst
                    .as_access()
                    .filter(|access| !self.is_left_to_back_end(access.pointer()))?;
                let pointer = access.pointer();
                let origin = self.origins.of(pointer);
                match Object::behind(self.editor, &mut self.origins, pointer) {
                    Some(object) => {
                        let held =
                            if pointer == object.base { Some(object.ty) } else { pointee(pointer) };
                        (held != Some(access.ty()) && !access.ty().is_handle())
                            .then_some(OTHER_TYPE)
                    }
                    None => (origin.source().is_none()
                        && !origin.is_resource()
                        && !origin.is_unreached())
                    .then_some(UNKNOWN),
                }
            }
        }
    }

    fn is_left_to_back_end(&mut self, pointer: Value) -> bool {
        pointer.ty().is_pointer()
            && self.origins.of(pointer).is_resource()
            && Object::behind(self.editor, &mut self.origins, pointer)
                .is_none_or(|object| object.kind == Kind::Opaque)
    }
}

/// The type that a GEP leads to, if it only goes down into its source.
fn pointee(gep: Value) -> Option<Type> {
    let is_path =
        gep.operator() == Some(Opcode::Gep) && gep.operand_count() > 1 && gep.operand(1).is_zero();
    let descend = |ty: Type, index: Value| ty.member(index.as_unsigned().unwrap_or(0));
    is_path.then(|| gep.operands().skip(2).fold(gep.gep_source(), descend))
}
