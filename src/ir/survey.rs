//! One look at a module, which tells each pass of a pipeline whether it can have any work.

use std::sync::{Arc, Mutex};

use super::{Editor, Filter, Opcode, Type, Value};
use crate::ffi::shim::sp_survey;

/// What the passes of one pipeline know of their module. They run one after another, so it holds
/// until one of them changes something.
#[derive(Clone, Default)]
pub struct Survey(Arc<Mutex<Option<Filter>>>);

impl Survey {
    pub fn forget(&self) {
        *self.0.lock().expect("a panic ends the process") = None;
    }

    /// False only if no instruction matches `filter`, and all storage and signatures are plain.
    pub(super) fn may_have(&self, editor: &Editor, filter: Filter) -> bool {
        let mut contents = self.0.lock().expect("a panic ends the process");
        contents.get_or_insert_with(|| of_plain_module(editor).unwrap_or(EVERYTHING)).meets(filter)
    }
}

const EVERYTHING: Filter = {
    let mut all = Filter::ALL;
    all.0.values = u32::MAX;
    all
};

/// None as soon as there is a vector, or any other type that some pass would change.
fn of_plain_module(editor: &Editor) -> Option<Filter> {
    let is_plain = |ty: Type| {
        let facts = editor.facts(ty);
        let is_retyped = facts.has_vector() || facts.has_nested_array || facts.has_odd_integer;
        !(is_retyped || facts.has_scalable || facts.is_too_deep())
    };
    let named_type = |inst: Value| match inst.operator() {
        Some(Opcode::Gep) => inst.gep_source(),
        _ => inst.stored_type(),
    };
    let (functions, naming) = (editor.module.definitions(), Filter::ALLOCAS | Filter::GEPS);
    let mut found = Filter::integers_other_than(editor.target.integers.unwrap_or_default());
    found.0.values = 0;
    for &function in &functions {
        unsafe { sp_survey(function.raw(), &mut found.0) };
        let mut signature = function.signature_types();
        let has_plain_signature = signature.all(|ty| !ty.is_aggregate() && is_plain(ty));
        (!found.meets(Filter::VECTORS) && has_plain_signature).then_some(())?;
    }
    let globals = editor.module.variables().map(|it| *it).chain(editor.module.aliases());
    let naming_functions = functions.iter().filter(|_| found.meets(naming));
    let instructions = naming_functions.flat_map(|function| function.instructions(naming));
    let mut types = globals.map(Value::stored_type).chain(instructions.map(|it| named_type(*it)));
    types.all(is_plain).then_some(found)
}
