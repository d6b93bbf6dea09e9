//! Has functions whose callers are all known take and return scalars that the target has.
//!
//! ```llvm
//! define internal <2 x float> @f(<2 x float> %v)
//! ; becomes
//! define internal { float, float } @f(float %v.i0, float %v.i1)
//! ```
//!
//! The vectors are put together again inside the function and after each call, for the scalarizer
//! to dissolve. Nested structs and odd integers are spread in the same way.

use super::aggregates::{self, Leaf, Scope};
use super::formula::{Formula, Term};
use super::integer::Shape;
use super::layout::{Shapes, Style};
use crate::analysis::boundaries::known_calls;
use crate::analysis::split_rules::SplitRules;
use crate::ir::{
    Builder, Constant, Editor, Function, Inst, Opcode, Outcome, Pass, Piece, Refusal, Signature,
    Type, Value,
};
use crate::target::Faults;

/// What a signature is to be rid of.
#[derive(Clone, Copy)]
pub enum Unwanted {
    Vectors(SplitRules),
    /// Arrays, and structs that hold structs or arrays.
    Nesting,
    /// Integers of a width that the target lacks.
    OddIntegers,
}

impl Unwanted {
    fn is_in(self, editor: &Editor, ty: Type) -> bool {
        let facts = editor.facts(ty);
        match self {
            Self::Vectors(rules) => rules.splits_within(facts),
            Self::Nesting => ty.is_array() || facts.depth > 1,
            Self::OddIntegers => facts.has_odd_integer,
        }
    }

    fn rules(self) -> SplitRules {
        if let Self::Vectors(rules) = self { rules } else { SplitRules::default() }
    }
}

/// How a leaf is passed.
#[derive(Clone, Copy)]
enum Form {
    Whole,
    Lanes,
    Words,
}

impl Form {
    fn types(self, editor: &Editor, ty: Type) -> Vec<Type> {
        match self {
            Self::Whole => vec![ty],
            Self::Lanes => vec![ty.element(); ty.member_count() as usize],
            Self::Words => {
                let word = editor.module.int(Shape::of(ty).word_bits as u32);
                vec![ty.with_scalar(word); Shape::of(ty).spans().count()]
            }
        }
    }

    fn take_apart(self, builder: &Builder, leaf: Value) -> Vec<Value> {
        match self {
            Self::Whole => vec![leaf],
            Self::Lanes => builder.lanes(leaf),
            Self::Words => {
                let formula = Formula::before(builder.editor, builder.position());
                Shape::of(leaf.ty())
                    .split(formula.term(leaf))
                    .iter()
                    .map(|word| word.value)
                    .collect()
            }
        }
    }

    fn put_together(self, builder: &Builder, ty: Type, parts: &[Value]) -> Value {
        match self {
            Self::Whole => parts[0],
            Self::Lanes => builder.vector(parts),
            Self::Words => {
                let formula = Formula::before(builder.editor, builder.position());
                let words: Vec<Term> = parts.iter().map(|&word| formula.term(word)).collect();
                Shape::of(ty).join(&words).value
            }
        }
    }
}

/// A parameter or a result, and the scalars that stand for it.
struct Spread {
    ty: Type,
    leaves: Vec<(Leaf, Form)>,
    types: Vec<Type>,
}

impl Spread {
    /// None if it stays as it is.
    fn of(
        editor: &Editor,
        unwanted: Unwanted,
        ty: Type,
        function: Function,
    ) -> Outcome<Option<Self>> {
        let (facts, rules) = (editor.facts(ty), unwanted.rules());
        if !unwanted.is_in(editor, ty) || facts.has_scalable {
            return Ok(None);
        }
        editor.check_depth(ty, *function)?;
        if facts.scalars > rules.max_lanes as u64 {
            return Err(Refusal::new(
                *function,
                format!(
                    "{ty} has more than {} scalars; raise max-lanes to split it",
                    rules.max_lanes
                ),
            ));
        }
        let form = |leaf: &Leaf| match unwanted {
            _ if !unwanted.is_in(editor, leaf.ty) => Form::Whole,
            Unwanted::OddIntegers => Form::Words,
            _ => Form::Lanes,
        };
        let leaves = Scope::All.leaves(editor, ty);
        let forms: Vec<Form> = leaves.iter().map(form).collect();
        let leaves: Vec<(Leaf, Form)> = leaves.into_iter().zip(forms).collect();
        let types = leaves.iter().flat_map(|(leaf, form)| form.types(editor, leaf.ty)).collect();
        Ok(Some(Self { ty, leaves, types }))
    }

    /// Where a back end would change the bits of a float that is returned, it goes as an integer.
    fn result_fields(&self, editor: &Editor) -> Vec<Type> {
        let is_at_risk = editor.target.faults.contains(Faults::CHANGES_RETURNED_FLOATS);
        let carrier = |ty: Type| match (is_at_risk && ty.is_float()).then(|| editor.layout.bits(ty))
        {
            Some(bits @ ..=64) => editor.module.int(bits as u32),
            _ => ty,
        };
        self.types.iter().copied().map(carrier).collect()
    }

    fn result_type(&self, editor: &Editor) -> Type {
        match self.result_fields(editor)[..] {
            [only] => only,
            ref fields => self.ty.literal_struct(fields, false),
        }
    }

    fn take_apart(&self, builder: &Builder, whole: Value) -> Vec<Value> {
        let of_leaf = |(leaf, form): &(Leaf, Form)| {
            form.take_apart(builder, builder.extract_member(whole, &leaf.path))
        };
        self.leaves.iter().flat_map(of_leaf).collect()
    }

    fn put_together(&self, builder: &Builder, scalars: &mut impl Iterator<Item = Value>) -> Value {
        self.leaves.iter().fold(Constant::poison(self.ty), |whole, (leaf, form)| {
            let parts: Vec<Value> =
                scalars.take(form.types(builder.editor, leaf.ty).len()).collect();
            builder.insert_member(whole, form.put_together(builder, leaf.ty, &parts), &leaf.path)
        })
    }

    /// Where each scalar is in the new result.
    fn result_paths(&self) -> Vec<Vec<u32>> {
        match self.types.len() as u32 {
            1 => vec![Vec::new()],
            count => (0..count).map(|field| vec![field]).collect(),
        }
    }
}

pub fn spread(pass: &mut Pass, unwanted: Unwanted) {
    let mut has_aggregates = false;
    pass.rewrite(|editor| {
        has_aggregates = change_signatures(editor, unwanted)?;
        Ok(())
    });
    // Vectors that are taken out of a struct just after being put in are hidden from the scalarizer.
    if let (Unwanted::Vectors(rules), true) = (unwanted, has_aggregates) {
        aggregates::split(pass, Scope::WidthsOtherThan(rules.kept_widths));
    }
}

/// Says whether a struct or an array was spread.
fn change_signatures(editor: &Editor, unwanted: Unwanted) -> Outcome<bool> {
    let (mut shapes, mut has_aggregates) =
        (Shapes::new(editor, Style::Padded, unwanted.rules()), false);
    let is_for_vectors = matches!(unwanted, Unwanted::Vectors(_));
    for function in editor.module.definitions() {
        let Some(calls) = known_calls(function) else { continue };
        for site in calls.iter().map(|call| **call).chain([*function]).filter(|_| is_for_vectors) {
            shapes.retype_pointees(site);
        }
        let spread = |ty| Spread::of(editor, unwanted, ty, function);
        let change = Change {
            result: spread(function.return_type())?,
            parameters: function
                .parameters()
                .map(|parameter| spread(parameter.ty()))
                .collect::<Outcome<_>>()?,
        };
        let spreads = || change.parameters.iter().chain([&change.result]).flatten();
        if spreads().next().is_some() {
            change.apply(editor, function, &calls);
            has_aggregates |= spreads().any(|spread| spread.ty.is_aggregate());
        }
    }
    Ok(has_aggregates)
}

struct Change {
    result: Option<Spread>,
    parameters: Vec<Option<Spread>>,
}

impl Change {
    fn apply(&self, editor: &Editor, old: Function, calls: &[Inst]) {
        let mut signature = Signature::returning(
            self.result.as_ref().map_or(old.return_type(), |result| result.result_type(editor)),
        );
        for (index, (parameter, spread)) in old.parameters().zip(&self.parameters).enumerate() {
            match spread {
                Some(spread) => spread.types.iter().for_each(|&ty| signature.add(ty)),
                None => signature.keep(index, parameter.ty()),
            }
        }
        let new = editor.move_body(old, &signature);
        self.receive_parameters(editor, old, new);
        if let Some(result) = &self.result {
            for ret in new
                .blocks()
                .map(|block| block.terminator())
                .filter(|last| last.opcode() == Opcode::Ret)
            {
                let builder = editor.before(ret);
                let fields = result
                    .take_apart(&builder, ret.operand(0))
                    .into_iter()
                    .zip(result.result_fields(editor))
                    .map(|(scalar, ty)| builder.cast(Opcode::BitCast, scalar, ty))
                    .zip(result.result_paths());
                builder.ret(Some(
                    fields.fold(Constant::poison(new.return_type()), |whole, (field, path)| {
                        builder.insert_member(whole, field, &path)
                    }),
                ));
                editor.erase(ret);
            }
        }
        calls.iter().for_each(|&call| self.redirect(editor, call, new, &signature));
        editor.supersede(*old, *new);
    }

    fn receive_parameters(&self, editor: &Editor, old: Function, new: Function) {
        let mut given = new.parameters();
        for (parameter, spread) in old.parameters().zip(&self.parameters) {
            let value = match spread {
                Some(spread) => {
                    let named = given.by_ref().take(spread.types.len()).enumerate();
                    let scalars: Vec<Value> = named
                        .map(|(number, scalar)| scalar.name_after(parameter, ".i", number))
                        .collect();
                    if parameter.has_debug_users()
                        && matches!(spread.leaves[..], [(_, Form::Lanes)])
                        && spread.ty.is_vector()
                    {
                        editor.describe_as(
                            parameter,
                            Piece::lanes(editor.layout, spread.ty, scalars.iter().copied()),
                        );
                    }
                    spread
                        .put_together(&editor.before(new.entry().first()), &mut scalars.into_iter())
                }
                None => given.next().expect("the signature kept it"),
            };
            value.take_name(parameter);
            editor.replace_uses(parameter, value);
            editor.erase_if_unused(value);
        }
    }

    fn redirect(&self, editor: &Editor, call: Inst, callee: Function, signature: &Signature) {
        let after = self.result.as_ref().and_then(|_| editor.point_after(*call));
        let builder = editor.before(call);
        let scalars = |(argument, spread): (Value, &Option<Spread>)| {
            spread.as_ref().map_or(vec![argument], |spread| spread.take_apart(&builder, argument))
        };
        let arguments: Vec<Value> =
            call.arguments().zip(&self.parameters).flat_map(scalars).collect();
        let mut value = *editor.clone_call(call, callee, signature, &arguments);
        if let Some((result, after)) = self.result.as_ref().zip(after) {
            builder.move_before(after);
            let returned = value;
            value = result.put_together(
                &builder,
                &mut result.result_paths().iter().zip(&result.types).map(|(path, &ty)| {
                    builder.cast(Opcode::BitCast, builder.extract_member(returned, path), ty)
                }),
            );
        }
        editor.replace(call, value);
    }
}
