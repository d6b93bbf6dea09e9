//! What each type becomes.

use crate::analysis::split_rules::SplitRules;
use crate::ir::{Editor, Map, Outcome, Type, TypeKind, Value};
use crate::target::Addressing;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    /// Vectors become arrays, and every byte keeps its offset: `<3 x float>` of 16 bytes is `[4 x float]`.
    Padded,
    /// Vectors become arrays of their lanes alone. A type that would not shrink is padded.
    Packed,
    /// Arrays of arrays become one array.
    Flat,
    /// Matrices and vectors become arrays of their elements, for a front end that never meant them
    /// to have padding. GEPs follow the new types, and offsets in bytes stay as they are.
    Dense,
    /// Integers that do not fill their bytes become words of the same size in memory. Where
    /// addresses are numbers, so do all others that the target lacks.
    Integers,
}

pub struct Shapes<'e> {
    pub editor: &'e Editor,
    pub style: Style,
    rules: SplitRules,
    known: Map<(Style, Type), Type>,
    /// Where the fields of a struct went, if padding came between them.
    moved_fields: Map<Type, Vec<u64>>,
}

impl<'e> Shapes<'e> {
    /// `rules` say which vectors stay.
    pub fn new(editor: &'e Editor, style: Style, rules: SplitRules) -> Self {
        Self { editor, style, rules, known: Map::default(), moved_fields: Map::default() }
    }

    pub fn changes(&self, ty: Type) -> bool {
        let facts = self.editor.facts(ty);
        let is_affected = match self.style {
            Style::Padded | Style::Packed => self.rules.splits_within(facts),
            Style::Integers => {
                facts.has_part_of_byte
                    || (facts.has_odd_integer
                        && self.editor.target.addressing == Addressing::Physical)
            }
            Style::Flat => facts.has_nested_array,
            Style::Dense => facts.has_vector(),
        };
        is_affected && !facts.has_scalable && !facts.has_unsized
    }

    /// Whether `ty` changes, which is an error if it is too deep.
    pub fn check(&self, ty: Type, site: Value) -> Outcome<bool> {
        if self.changes(ty) { self.editor.check_depth(ty, site).map(|()| true) } else { Ok(false) }
    }

    pub fn of(&mut self, ty: Type) -> Type {
        self.in_style(self.style, ty)
    }

    /// Gives the new types to the `byval`, `sret` and `byref` of a function or a call.
    pub fn retype_pointees(&mut self, site: Value) {
        self.editor.retype_pointees(site, |ty| {
            if self.check(ty, site).unwrap_or(false) { self.of(ty) } else { ty }
        });
    }

    /// The index that a field of `old` has in `new`, one of its new forms.
    pub fn field(&self, old: Type, new: Type, field: u64) -> u64 {
        if new.member_count() == old.member_count() {
            field
        } else {
            self.moved_fields[&old][field as usize]
        }
    }

    pub fn in_style(&mut self, style: Style, ty: Type) -> Type {
        if !self.changes(ty) {
            return ty;
        }
        if let Some(&known) = self.known.get(&(style, ty)) {
            return known;
        }
        let new = match ty.kind() {
            TypeKind::Integer | TypeKind::Vector if style == Style::Integers => self.words(ty),
            TypeKind::Vector => self.vector(style, ty),
            TypeKind::Array if style == Style::Flat => {
                let (element, count) = ty.innermost_element();
                self.in_style(style, element).array(count)
            }
            TypeKind::Array => self.in_style(style, ty.element()).array(ty.member_count()),
            _ => self.structure(style, ty),
        };
        self.known.insert((style, ty), new);
        new
    }

    fn vector(&self, style: Style, vector: Type) -> Type {
        let (layout, lane) = (self.editor.layout, vector.element());
        let size = layout.size(vector);
        match style {
            Style::Dense => lane.array(vector.member_count()),
            _ if !layout.has_array_lanes(vector) || !size.is_multiple_of(layout.size(lane)) => {
                self.filler(0, size)
            }
            Style::Packed => lane.array(vector.member_count()),
            _ => lane.array(size / layout.size(lane)),
        }
    }

    /// One integer, or an array of them, that takes the room of `ty` and is no more aligned.
    fn words(&self, ty: Type) -> Type {
        let (layout, size) = (self.editor.layout, self.editor.layout.size(ty));
        let bytes = layout.alignment(ty).min(8);
        let word = self.editor.module.int(8 * bytes as u32);
        if size == bytes && ty.is_integer() { word } else { word.array(size / bytes) }
    }

    /// An array of `bytes` bytes that can stand at `offset`. Shaders have words, and often no bytes.
    fn filler(&self, offset: u64, bytes: u64) -> Type {
        let is_words = !self.editor.target.has_bytes && (offset | bytes).is_multiple_of(4);
        if is_words {
            self.editor.module.int(32).array(bytes / 4)
        } else {
            self.editor.module.int(8).array(bytes)
        }
    }

    fn structure(&mut self, style: Style, old: Type) -> Type {
        let layout = self.editor.layout;
        if let Some(cells) = self.editor.matrix_storage(old).filter(|_| style == Style::Dense) {
            return cells;
        }
        let fields: Vec<Type> =
            old.parts().into_iter().map(|field| self.in_style(style, field)).collect();
        let natural = old.literal_struct(&fields, old.is_packed_struct());
        let keeps_offsets = |new: Type, places: &[u64]| {
            let is_in_place = |(field, &place): (u64, &u64)| {
                layout.member_offset(old, field) == layout.member_offset(new, place)
            };
            layout.size(new) == layout.size(old) && (0..).zip(places).all(is_in_place)
        };
        match style {
            Style::Flat => old.namesake(natural, ".flat"),
            Style::Packed if layout.size(natural) < layout.size(old) => {
                old.namesake(natural, ".packed")
            }
            Style::Packed => self.in_style(Style::Padded, old),
            Style::Padded | Style::Integers
                if !keeps_offsets(natural, &(0..old.member_count()).collect::<Vec<_>>()) =>
            {
                let (padded, places) = self.with_padding(old, &fields);
                let loose = old.literal_struct(&padded, false);
                let body = if keeps_offsets(loose, &places) {
                    loose
                } else {
                    old.literal_struct(&padded, true)
                };
                let new = old.namesake(body, ".scalar");
                self.moved_fields.insert(old, places);
                new
            }
            Style::Padded | Style::Dense | Style::Integers => old.namesake(natural, ".scalar"),
        }
    }

    /// The fields with fillers for every gap, and where each field is among them.
    fn with_padding(&self, old: Type, fields: &[Type]) -> (Vec<Type>, Vec<u64>) {
        let layout = self.editor.layout;
        let (mut padded, mut places, mut end) = (Vec::new(), Vec::new(), 0);
        for (index, &field) in (0..).zip(fields) {
            let offset = layout.member_offset(old, index);
            padded.extend((offset > end).then(|| self.filler(end, offset - end)));
            places.push(padded.len() as u64);
            padded.push(field);
            end = offset + layout.size(field);
        }
        padded.extend((layout.size(old) > end).then(|| self.filler(end, layout.size(old) - end)));
        (padded, places)
    }
}
