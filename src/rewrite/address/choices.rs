//! Takes the choice of an object out of pointers and resource handles.
//!
//! The optimizer makes `c ? a[i] : b[j]` into one load through a select of pointers. Here an integer
//! says which object is chosen, and the load is repeated under a branch for each. What differs only
//! in an index needs no branch: two elements of a buffer are one element at a chosen index.

use std::rc::Rc;

use super::accesses;
use super::arithmetic::{advance, emit};
use super::merges;
use super::root_offsets::RootOffsets;
use crate::analysis::pointer::objects::{Kind, Object};
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::{Derivation, Kinds, Origins};
use crate::ir::intrinsics::{Handle, Intrinsic, Resource};
use crate::ir::{
    Builder, Compare, Constant, Editor, Filter, Function, Inst, Map, Opcode, Set, Value,
};
use crate::target::{Conventions, Space};

/// How to get at an object from anywhere in a function.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Recipe {
    /// It can be used everywhere.
    Steady(Value),
    /// An index that is chosen along with the object. With None, any index may fill it. An index
    /// into an array of resources is named, so that two of them are never merged: each may be the
    /// same in all threads, as Vulkan wants, while a choice between them is not.
    Hole(Option<Value>),
    /// A call or a GEP like an existing one. The last operand of a call is its callee.
    /// It is behind an `Rc` to be the size of the other variants. Otherwise comparing two recipes
    /// reads unused bytes, which valgrind reports.
    Call(Rc<Vec<Recipe>>),
}

/// One of the things that a merge chooses among.
struct Candidate {
    recipe: Recipe,
    /// One value that follows the recipe.
    model: Value,
}

/// An integer that is chosen along with a pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Companion {
    /// The number of the candidate.
    Which,
    Hole(usize),
}

/// The candidate of a root, and what fills its holes.
type Root = (usize, Vec<Value>);

struct Choices<'e> {
    editor: &'e Editor,
    offsets: RootOffsets<'e>,
    candidates: Vec<Candidate>,
    numbers: Map<Recipe, usize>,
    roots: Map<Value, Option<Root>>,
    /// The merge or the root that each pointer adds to.
    sources: Map<Value, Value>,
    reaching: Map<Value, Option<Rc<[usize]>>>,
    companions: Map<(Value, Companion), Value>,
    /// The merges that were looked at, and those that were made.
    passed: Vec<Inst>,
}

/// An operand that is chosen, in numbers that exist where it is used.
struct Chosen {
    operand: usize,
    which: Option<Value>,
    candidates: Rc<[usize]>,
    holes: Vec<Value>,
    offset: Offset,
}

const MERGES: Filter = Filter::of(&[Opcode::Phi, Opcode::Select]);

fn as_merge(value: Value) -> Option<Inst> {
    value.as_inst().filter(|inst| inst.matches(MERGES))
}

/// Whether `pointer` steps into a constant buffer whose offsets the back end resolves. That takes any
/// run-time offset for a number of rows, so each such place is a candidate of its own.
fn is_place_in_rows(editor: &Editor, pointer: Value) -> bool {
    /// Bounds the cost. HLSL's types do not nest this deep in practice.
    const LONGEST_CHAIN: usize = 32;
    let base = |step: &Value| (step.operator() == Some(Opcode::Gep)).then(|| step.operand(0));
    !editor.target.conventions.contains(Conventions::PATHS_INTO_BUFFERS)
        && std::iter::successors(base(&pointer), base)
            .take(LONGEST_CHAIN)
            .any(|it| it.is_global() && editor.space(it) == Space::Interface)
}

pub fn has_work(function: Function) -> bool {
    function
        .instructions(MERGES | Filter::of(&[Opcode::ICmp, Opcode::PtrToInt]))
        .any(|inst| inst.operands().next_back().is_some_and(|last| last.ty().is_address()))
}

pub fn resolve(editor: &Editor, function: Function, index_bits: u32) {
    let mut choices = Choices::new(editor, index_bits);
    // First, since a pointer into a chosen resource is then a chosen pointer.
    let takes_handle =
        |call: &Inst| call.arguments().any(|it| it.ty().is_handle() && as_merge(it).is_some());
    let calls = editor.instructions_in_order(function, Filter::CALLS);
    let calls: Vec<Inst> = calls.into_iter().filter(takes_handle).collect();
    if !calls.is_empty() {
        choices.rewrite_users(&calls, |operand| operand.ty().is_handle());
        choices.finish();
        choices = Choices::new(editor, index_bits);
    }
    for inst in editor.instructions_in_order(function, Filter::of(&[Opcode::ICmp, Opcode::Sub])) {
        choices.compare(inst);
    }
    let users = editor.instructions_in_order(function, Filter::ACCESSES | Filter::CALLS);
    choices.rewrite_users(&users, |operand| operand.ty().is_pointer());
    choices.finish();
}

impl<'e> Choices<'e> {
    fn new(editor: &'e Editor, index_bits: u32) -> Self {
        Self {
            editor,
            offsets: RootOffsets::new(Origins::starting_at(editor, is_place_in_rows), index_bits),
            candidates: Vec::new(),
            numbers: Map::default(),
            roots: Map::default(),
            sources: Map::default(),
            reaching: Map::default(),
            companions: Map::default(),
            passed: Vec::new(),
        }
    }

    fn finish(self) {
        self.offsets.finish(&self.passed);
    }

    fn recipe(&self, value: Value, holes: &mut Vec<Value>) -> Option<Recipe> {
        let Some(inst) = value.as_inst() else { return Some(Recipe::Steady(value)) };
        let intrinsic = self.editor.intrinsic(inst).filter(|_| inst.opcode() == Opcode::Call);
        let is_element = match intrinsic {
            Some(Intrinsic::ResourcePointer) => {
                !matches!(Handle::of(inst.operand(0).ty()), Some(Handle::Block { .. }))
            }
            Some(Intrinsic::Resource(Resource::Handle | Resource::NonUniformIndex)) => false,
            _ if is_place_in_rows(self.editor, value) => false,
            _ => return inst.is_in_entry().then_some(Recipe::Steady(value)),
        };
        let operand = |operand: Value| {
            let is_marked = operand.as_inst().and_then(|call| self.editor.intrinsic(call))
                == Some(Intrinsic::Resource(Resource::NonUniformIndex));
            if operand.ty().integer_bits() == Some(32)
                && !is_marked
                && (is_element || !operand.is_constant())
            {
                holes.push(operand);
                return Some(Recipe::Hole((!is_element).then_some(operand)));
            }
            self.recipe(operand, holes)
        };
        let mut recipes: Vec<Recipe> = inst.operands().map(operand).collect::<Option<_>>()?;
        // The operands of a GEP do not say what type it steps by, so no other may pass for it.
        recipes.extend((inst.opcode() == Opcode::Gep).then_some(Recipe::Steady(value)));
        Some(Recipe::Call(Rc::new(recipes)))
    }

    fn root(&mut self, value: Value) -> Option<&Root> {
        if !self.roots.contains_key(&value) {
            let mut holes = Vec::new();
            let number = self.recipe(value, &mut holes).map(|recipe| {
                *self.numbers.entry(recipe.clone()).or_insert_with(|| {
                    self.candidates.push(Candidate { recipe, model: value });
                    self.candidates.len() - 1
                })
            });
            self.roots.insert(value, number.map(|number| (number, holes)));
        }
        self.roots[&value].as_ref()
    }

    fn source(&mut self, pointer: Value) -> Value {
        let (mut value, mut steps) = (pointer, Vec::new());
        while value.ty().is_pointer() && !self.sources.contains_key(&value) {
            let Derivation::Step(base, _) = self.offsets.origins.derivation(value) else { break };
            steps.push(std::mem::replace(&mut value, base));
        }
        let source = self.sources.get(&value).copied().unwrap_or(value);
        self.sources.extend(steps.into_iter().map(|step| (step, source)));
        source
    }

    /// The candidates for a pointer or a handle. None if one of them has no recipe.
    fn reaching(&mut self, value: Value) -> Option<Rc<[usize]>> {
        if value.ty().is_pointer() && !self.offsets.origins.of(value).is_traced() {
            return None;
        }
        let start = self.source(value);
        let (mut numbers, mut pending, mut seen) = (Some(Vec::new()), vec![start], Set::default());
        while let Some((value, found)) = pending.pop().zip(numbers.as_mut()) {
            let source = self.source(value);
            if source.is_undefined() || !seen.insert(source) {
                continue;
            }
            match (self.reaching.get(&source), as_merge(source)) {
                (Some(Some(known)), _) => found.extend(known.iter()),
                (Some(None), _) => numbers = None,
                (None, Some(merge)) => {
                    self.passed.push(merge);
                    pending.extend(merge.merged().rev());
                }
                (None, None) => match self.root(source) {
                    Some(&(number, _)) => found.push(number),
                    None => numbers = None,
                },
            }
        }
        let numbers = numbers.map(|mut numbers| {
            numbers.sort_unstable();
            numbers.dedup();
            numbers.into()
        });
        self.reaching.entry(start).or_insert(numbers).clone()
    }

    fn companion(&mut self, value: Value, companion: Companion) -> Value {
        let mut open = Vec::new();
        let chosen = self.open_companion(value, companion, &mut open);
        while let Some((merge, new)) = open.pop() {
            merges::close(self.editor, merge, new, |_, input| {
                self.open_companion(input, companion, &mut open)
            });
        }
        chosen
    }

    fn open_companion(
        &mut self,
        value: Value,
        companion: Companion,
        open: &mut Vec<(Inst, Inst)>,
    ) -> Value {
        let (source, int) = (self.source(value), self.editor.module.int(32));
        if let Some(merge) = as_merge(source) {
            return *self.companions.entry((source, companion)).or_insert_with(|| {
                let new = merges::open(self.editor, merge, int);
                open.push((merge, new));
                self.passed.push(new);
                *new
            });
        }
        let number = self.root(source).and_then(|(number, holes)| match companion {
            Companion::Which => Some(Constant::int(int, *number as i64)),
            Companion::Hole(at) => holes.get(at).copied(),
        });
        number.unwrap_or(Constant::zero(int))
    }

    fn choose(&mut self, user: Inst, operand: usize) -> Option<Chosen> {
        let value = user.operand(operand);
        let is_settled = if value.ty().is_pointer() {
            self.offsets.origins.of(value).steady_root().is_some()
                && !self.is_merged_in_resource(value)
        } else {
            as_merge(value).is_none()
        };
        let candidates = (!is_settled).then(|| self.reaching(value))??;
        let mut candidates: Vec<usize> = candidates.to_vec();
        let which = (candidates.len() > 1).then(|| self.companion(value, Companion::Which));
        // Nothing is stored at null.
        if user.as_access().is_some() {
            candidates.retain(|&number| !self.candidates[number].model.is_zero());
        }
        let count =
            candidates.iter().map(|&number| self.candidates[number].recipe.holes()).max()?;
        let holes = (0..count).map(|at| self.companion(value, Companion::Hole(at))).collect();
        let offset =
            if value.ty().is_pointer() { self.offsets.of(value) } else { Offset::default() };
        Some(Chosen { operand, which, candidates: candidates.into(), holes, offset })
    }

    /// Whether it is chosen among places in a resource whose offsets the back end resolves. Any other
    /// object gets new paths later, which leave no choice behind.
    fn is_merged_in_resource(&mut self, pointer: Value) -> bool {
        let object = Object::behind(self.editor, &mut self.offsets.origins, pointer);
        object.is_some_and(|it| it.kind == Kind::Opaque) && as_merge(self.source(pointer)).is_some()
    }

    fn rewrite_users(&mut self, users: &[Inst], is_wanted: impl Fn(Value) -> bool) {
        let editor = self.editor;
        let mut plans = Vec::new();
        for &user in users {
            let operands = match user.as_access() {
                Some(access) => access.pointer_index()..access.pointer_index() + 1,
                // Under a branch, a convergent call would have other threads taking part.
                None if user.opcode() != Opcode::Call
                    || user.is_must_tail()
                    || self.is_convergent(user) =>
                {
                    0..0
                }
                None => 0..user.argument_count(),
            };
            let operands = operands.filter(|&at| is_wanted(user.operand(at)));
            let chosen: Vec<Chosen> = operands.filter_map(|at| self.choose(user, at)).collect();
            plans.extend((!chosen.is_empty()).then_some((user, chosen)));
        }
        let build = |(user, chosen): (Inst, Vec<Chosen>)| {
            let builder = &editor.before(user);
            let result = self.repeat(builder, user, &chosen, &mut Vec::new());
            (user, result.map(|result| builder.cast(Opcode::Trunc, result, user.ty())))
        };
        for (user, result) in plans.into_iter().map(build).collect::<Vec<_>>() {
            match result {
                Some(result) if self.loads_missing_byte(user) => {
                    accesses::replace_with_bits(editor, user, result)
                }
                Some(result) => editor.replace(user, result),
                None => editor.erase(user),
            }
        }
    }

    /// Where the target has no bytes, no phi may hold one, so each copy of the load is widened.
    fn loads_missing_byte(&self, inst: Inst) -> bool {
        inst.opcode() == Opcode::Load
            && inst.ty().integer_bits() == Some(8)
            && self.editor.facts(inst.ty()).has_odd_integer
    }

    /// clang marks every call in a shader convergent, but an intrinsic says so only if it is.
    fn is_convergent(&self, call: Inst) -> bool {
        match call.callee().filter(|_| self.editor.intrinsic(call).is_some()) {
            Some(intrinsic) => intrinsic.has("convergent"),
            None => call.call_has("convergent"),
        }
    }

    /// Copies `user` for each combination of candidates. Returns its result, if that is used.
    fn repeat(
        &self,
        builder: &Builder,
        user: Inst,
        rest: &[Chosen],
        picked: &mut Vec<(usize, Value)>,
    ) -> Option<Value> {
        let Some((chosen, rest)) = rest.split_first() else {
            let copy = builder.copy_of(user);
            picked.iter().for_each(|&(operand, value)| copy.redirect_operand(operand, value));
            let ty =
                if self.loads_missing_byte(user) { self.editor.module.int(32) } else { user.ty() };
            return user.is_used().then(|| builder.cast(Opcode::ZExt, *copy, ty));
        };
        let mut with = |number: usize| {
            let Candidate { recipe, model } = &self.candidates[number];
            let object = recipe.follow(builder, *model, &mut chosen.holes.iter().copied());
            picked.push((chosen.operand, self.operand(builder, object, chosen, user)));
            let result = self.repeat(builder, user, rest, picked);
            picked.pop();
            result
        };
        let (&last, others) = chosen.candidates.split_last().expect("there is a candidate");
        let Some(which) = chosen.which.filter(|_| !others.is_empty()) else { return with(last) };
        let is = |number: usize| builder.compare_const(Compare::EQ, which, number as i64);
        // Making a pointer has no effect, and what uses it branches anyway.
        if self.editor.intrinsic(user) == Some(Intrinsic::ResourcePointer) {
            let last = with(last);
            return others.iter().fold(last, |other, &number| {
                Some(builder.select(is(number), with(number)?, other?))
            });
        }
        builder.one_of(&chosen.candidates, |&number| is(number), |&number| with(number))
    }

    /// The operand of `user` that `chosen` stands for, if the object is this one.
    fn operand(&self, builder: &Builder, object: Value, chosen: &Chosen, user: Inst) -> Value {
        if !object.ty().is_pointer() {
            return object;
        }
        let pointer = advance(builder, object, &chosen.offset, self.offsets.index_type);
        builder.cast(Opcode::AddrSpaceCast, pointer, user.operand(chosen.operand).ty())
    }

    /// Has a comparison or a difference of two pointers use their candidates and offsets.
    fn compare(&mut self, inst: Inst) -> Option<()> {
        let pointer = |side: usize| match inst.opcode() {
            Opcode::Sub => (inst.operand(side).operator()? == Opcode::PtrToInt)
                .then(|| inst.operand(side).operand(0)),
            _ => Some(inst.operand(side)),
        };
        let sides = [pointer(0)?, pointer(1)?];
        let mut candidates: Vec<usize> = Vec::new();
        for side in sides {
            side.ty().is_pointer().then_some(())?;
            // Two arguments may point into one object.
            let kinds = self.offsets.origins.of(side).kinds;
            (!kinds.intersects(Kinds::ARGUMENT | Kinds::RESOURCE)).then_some(())?;
            candidates.extend(self.reaching(side)?.iter());
        }
        let is_object = |model: Value| {
            model.is_zero()
                || model.as_variable().is_some()
                || model.as_op(Opcode::Alloca).is_some()
        };
        let is_one = candidates.iter().all(|&number| number == candidates[0]);
        let is_equality = matches!(inst.predicate(), Some(Compare::EQ | Compare::NE));
        if !candidates.iter().all(|&number| is_object(self.candidates[number].model))
            || !(is_one || is_equality)
        {
            return None;
        }
        let builder = &self.editor.before(inst);
        let [left, right] = sides.map(|side| self.offsets.of(side));
        let mut distance = left;
        distance.add(&right.scaled(-1));
        let distance = emit(builder, &distance, self.offsets.index_type);
        let answer = match inst.predicate() {
            None => builder.resize(Opcode::SExt, distance, inst.ty()),
            Some(predicate) if is_one => builder.compare_const(predicate.signed(), distance, 0),
            Some(predicate) => {
                let [left, right] = sides.map(|side| self.companion(side, Companion::Which));
                let both = if predicate == Compare::EQ { Opcode::And } else { Opcode::Or };
                builder.binary(
                    both,
                    builder.compare(predicate, left, right),
                    builder.compare_const(predicate, distance, 0),
                )
            }
        };
        // Offsets that are still to be asked for may depend on the old instruction.
        self.editor.replace_uses(*inst, answer);
        self.editor.erase_if_unused(*inst);
        Some(())
    }
}

impl Recipe {
    fn holes(&self) -> usize {
        match self {
            Self::Steady(_) => 0,
            Self::Hole(_) => 1,
            Self::Call(operands) => operands.iter().map(Self::holes).sum(),
        }
    }

    fn follow(
        &self,
        builder: &Builder,
        model: Value,
        holes: &mut impl Iterator<Item = Value>,
    ) -> Value {
        match self {
            Self::Steady(value) => *value,
            Self::Hole(None) => holes.next().expect("each hole has a companion"),
            // Two candidates get the same index here. The `freeze` keeps them from being merged later.
            Self::Hole(Some(_)) => builder.opaque(Self::Hole(None).follow(builder, model, holes)),
            Self::Call(recipes) => {
                let follow = |(recipe, model): (&Self, Value)| recipe.follow(builder, model, holes);
                let operands: Vec<Value> =
                    recipes.iter().zip(model.operands()).map(follow).collect();
                builder.like(
                    model.as_inst().expect("the model is an instruction"),
                    model.ty(),
                    &operands,
                )
            }
        }
    }
}
