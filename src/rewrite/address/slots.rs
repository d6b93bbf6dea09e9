//! Takes run-time indices out of the accesses to a local array of handles or pointers, so that LLVM
//! can turn each element into a value. A load becomes a choice among all elements.

use super::arithmetic::emit;
use super::choices;
use super::pieces::Planner;
use super::transfers::{self, Round};
use crate::analysis::boundaries::MAX_LEAVES;
use crate::ir::{AccessKind, Compare, Editor, Function, Opcode};
use crate::rewrite::aggregates::Scope;

pub fn make_constant(editor: &Editor, function: Function) {
    choices::resolve(editor, function, 32);
    transfers::expand(editor, function, 32, Round::Addresses);
    let (mut planner, mut plans) = (Planner::new(editor, 32), Vec::new());
    for access in function.accesses().filter(|access| access.is_simple()).collect::<Vec<_>>() {
        let site = planner.site_of(access).filter(|site| {
            let facts = editor.facts(site.object.ty);
            site.object.base.as_op(Opcode::Alloca).is_some()
                && facts.has_address()
                && facts.leaves <= MAX_LEAVES
                && !site.offset.terms.is_empty()
        });
        let Some(site) = site else { continue };
        let (mut leaves, unit) = (Scope::All.leaves(editor, site.object.ty), site.offset.unit());
        leaves.retain(|leaf| {
            (leaf.offset as i64).abs_diff(site.offset.constant).is_multiple_of(unit)
        });
        if !leaves.is_empty() && leaves.iter().all(|leaf| leaf.ty == access.ty()) {
            plans.push((access, site, leaves));
        }
    }
    let offsets = planner.into_offsets();
    let mut results = Vec::new();
    for (access, site, leaves) in plans {
        let builder = &editor.before(access.inst);
        let (offset, mut chosen) = (emit(builder, &site.offset, offsets.index_type), None);
        for leaf in leaves {
            let pointer = builder.offset(site.object.base, leaf.offset);
            let is_this = || builder.compare_const(Compare::EQ, offset, leaf.offset as i64);
            let held = *builder.load(leaf.ty, pointer, 1);
            if access.kind == AccessKind::Store {
                builder.store(builder.select(is_this(), access.stored(), held), pointer, 1);
            } else {
                chosen = Some(chosen.map_or(held, |other| builder.select(is_this(), held, other)));
            }
        }
        results.push((access.inst, chosen));
    }
    editor.replace_all(results);
    offsets.finish(&[]);
}
