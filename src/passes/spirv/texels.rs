//! `spirv-fit-texels`: has each access to a typed buffer or a texture take a whole texel of 32-bit lanes.
//!
//! ```llvm
//! %y = getelementptr i8, ptr addrspace(11) %texel, i64 4
//! store float %v, ptr addrspace(11) %y
//! ; becomes, with a pointer of its own,
//! %old = load <4 x float>, ptr addrspace(11) %texel
//! %new = insertelement <4 x float> %old, float %v, i32 1
//! store <4 x float> %new, ptr addrspace(11) %texel
//! ```
//!
//! SPIR-V can write nothing less than a texel, so a store to part of one gains a read.
//! An image of 16-bit lanes becomes one of 32-bit lanes, which the device converts. One whose format
//! has two lanes becomes one of no format, since the back end omits the capability for those.

use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::Origins;
use crate::ir::intrinsics::{Image, Intrinsic, Resource};
use crate::ir::{
    Access, AccessKind, Builder, Constant, Editor, Filter, Function, Inst, Map, Opcode, Pass, Set,
    Type, Value,
};
use crate::passes::addressing;
use crate::rewrite::address::arithmetic::emit;
use crate::rewrite::address::root_offsets::RootOffsets;
use crate::target::{Conventions, Faults};

/// Any image can be read and written with this many, whatever its format.
const LANES: usize = 4;

pub fn run(pass: &mut Pass) {
    let has_misfits = |editor: &Editor, function| !misfit_pointers(editor, function).is_empty();
    let may_have_work = |editor: &Editor| {
        let takes_image =
            |function: Function| function.signature_types().any(|ty| Image::of(ty).is_some());
        editor.module.functions().any(takes_image)
            && editor.module.functions().any(|function| has_misfits(editor, function))
    };
    if pass.target().conventions.contains(Conventions::PATHS_INTO_BUFFERS)
        && !pass.lacks(Filter::POINTERS)
        && pass.holds(may_have_work)
    {
        addressing::resolve_choices(pass);
        pass.edit_functions(has_misfits, fit_accesses);
    }
}

/// The image that `call` points into, if it gives the address of a texel.
pub fn image_behind(editor: &Editor, call: Inst) -> Option<Image> {
    (editor.intrinsic(call)? == Intrinsic::ResourcePointer)
        .then(|| Image::of(call.operand(0).ty()))?
}

/// The addresses of texels that the back end would misread.
fn misfit_pointers(editor: &Editor, function: Function) -> Set<Inst> {
    let is_misfit = |&pointer: &Inst| {
        let Some(image) = image_behind(editor, pointer) else { return false };
        // The back end takes the type of the texel from the first access.
        let mut first = None;
        let mut is_plain = |access: Access| {
            access.ty() == *first.get_or_insert(access.ty())
                && access.ty().scalar() == image.lane
                && (access.kind != AccessKind::Store
                    || fills_texel(editor, pointer, image, access.ty()))
        };
        let mut accesses = pointer.users().map(|user| user.as_inst()?.as_access());
        declared_anew(editor, pointer, image).is_some()
            || !accesses.all(|it| it.is_some_and(&mut is_plain))
    };
    function.instructions(Filter::CALLS).filter(is_misfit).collect()
}

/// An image with no format does not say how many lanes it has, but clang says so of each pointer.
fn fills_texel(editor: &Editor, pointer: Inst, image: Image, stored: Type) -> bool {
    let lanes = stored.lanes().unwrap_or(1);
    match (image.format_lanes(), pointer.known_result_bytes()) {
        (None, Some(bytes)) => editor.layout.size(stored) >= bytes,
        (format_lanes, _) => lanes >= format_lanes.unwrap_or(LANES),
    }
}

/// The type that the handle behind `pointer` needs, if that is another and its binding is in sight.
fn declared_anew(editor: &Editor, pointer: Inst, image: Image) -> Option<Type> {
    let maker = pointer.operand(0).as_op(Opcode::Call)?;
    (editor.intrinsic(maker)? == Intrinsic::Resource(Resource::Handle)).then_some(())?;
    let lacks_capability = editor.target.faults.contains(Faults::LACKS_SOME_OPERATIONS)
        && image.format_lanes() == Some(2);
    match editor.layout.bits(image.lane) {
        16 if image.lane.is_float() => Some(image.without_format(editor.module.float(32))),
        16 => Some(image.without_format(editor.module.int(32))),
        _ => lacks_capability.then(|| image.without_format(image.lane)),
    }
}

fn fit_accesses(editor: &Editor, function: Function) {
    let misfits = misfit_pointers(editor, function);
    let mut offsets = RootOffsets::new(Origins::new(editor), 32);
    let mut handles = Map::default();
    for access in function.accesses().collect::<Vec<_>>() {
        if let Some(part) = Part::reached_by(access, &misfits, &mut offsets) {
            let handle = *handles
                .entry(part.pointer.operand(0))
                .or_insert_with(|| part.fitting_handle(editor));
            part.widen(access, handle, &editor.before(access.inst));
        }
    }
    offsets.finish(&[]);
}

/// The lanes of a texel that an access takes.
struct Part {
    /// Of the whole texel.
    pointer: Inst,
    /// As the program declared it.
    image: Image,
    first_lane: Offset,
    /// One lane of the image, or a vector of them.
    lanes: Type,
    /// For a load of less than a lane, how many bits of that lane come before.
    skipped_bits: Option<i64>,
}

impl Part {
    /// None unless the access goes through one of `misfits`, and takes whole lanes or reads within one.
    fn reached_by(access: Access, misfits: &Set<Inst>, offsets: &mut RootOffsets) -> Option<Self> {
        let (editor, ty) = (offsets.origins.editor, access.ty());
        let pointer = offsets.origins.of(access.pointer()).steady_root()?.as_inst()?;
        let is_numeric = ty.scalar().is_number() && !editor.facts(ty).has_scalable;
        (misfits.contains(&pointer) && access.is_simple() && is_numeric).then_some(())?;
        let image = image_behind(editor, pointer)?;
        let [bits, lane_bits] = [ty, image.lane].map(|ty| editor.layout.bits(ty) as i64);
        let mut rest = offsets.of(access.pointer());
        let first_lane = rest.take_steps(editor.layout.size(image.lane));
        let (lanes, skipped_bits) = match rest.as_constant()? * 8 {
            0 if bits % lane_bits == 0 => ((bits / lane_bits) as usize, None),
            skipped @ 0.. if access.kind == AccessKind::Load && skipped + bits <= lane_bits => {
                (1, Some(skipped))
            }
            _ => return None,
        };
        (lanes <= LANES).then(|| Self {
            pointer,
            image,
            first_lane,
            lanes: image.lane.piece(lanes),
            skipped_bits,
        })
    }

    fn fitting_handle(&self, editor: &Editor) -> Value {
        let handle = self.pointer.operand(0);
        match (declared_anew(editor, self.pointer, self.image), handle.as_inst()) {
            (Some(ty), Some(maker)) => {
                *editor.before(maker).intrinsic_like(maker, ty, &Vec::from_iter(maker.arguments()))
            }
            _ => handle,
        }
    }

    /// Replaces `access` by one of the whole texel.
    fn widen(&self, access: Access, handle: Value, builder: &Builder) {
        let editor = builder.editor;
        let arguments =
            Vec::from_iter([handle].into_iter().chain(self.pointer.arguments().skip(1)));
        let texel = Texel {
            builder,
            image: self.image,
            pointer: *builder.intrinsic_like(self.pointer, self.pointer.ty(), &arguments),
            ty: Image::of(handle.ty()).expect("it is an image still").lane.vector(LANES),
            first_lane: emit(builder, &self.first_lane, editor.module.int(32)),
        };
        editor.erase_if_unused(access.pointer());
        if access.kind == AccessKind::Store {
            let is_whole = self.first_lane.is_zero()
                && fills_texel(editor, self.pointer, self.image, self.lanes);
            texel.write(builder.cast(Opcode::BitCast, access.stored(), self.lanes), is_whole);
            return editor.erase(access.inst);
        }
        let mut found = texel.read(self.lanes);
        if let Some(skipped_bits) = self.skipped_bits {
            let [lane, wanted] = [self.lanes, access.ty()]
                .map(|ty| editor.module.int(editor.layout.bits(ty) as u32));
            let shifted = builder.binary_const(
                Opcode::LShr,
                builder.cast(Opcode::BitCast, found, lane),
                skipped_bits,
            );
            found = builder.cast(Opcode::Trunc, shifted, wanted);
        }
        editor.replace(access.inst, builder.cast(Opcode::BitCast, found, access.ty()));
    }
}

/// The texel that one access reaches.
struct Texel<'b> {
    builder: &'b Builder<'b>,
    image: Image,
    pointer: Value,
    /// The vector that goes to the device and back.
    ty: Type,
    first_lane: Value,
}

impl Texel<'_> {
    fn whole(&self) -> Value {
        *self.builder.load(self.ty, self.pointer, 4)
    }

    fn lane(&self, number: usize) -> Value {
        self.builder.binary_const(Opcode::Add, self.first_lane, number as i64)
    }

    /// Widens or narrows a lane.
    fn convert(&self, lane: Value, ty: Type) -> Value {
        if ty.is_float() {
            return self.builder.resize_float(lane, ty);
        }
        self.builder.resize(
            if self.image.is_signed { Opcode::SExt } else { Opcode::ZExt },
            lane,
            ty,
        )
    }

    fn read(&self, ty: Type) -> Value {
        let (builder, whole) = (self.builder, self.whole());
        if ty == self.ty {
            return whole;
        }
        let lanes = (0..ty.lanes().unwrap_or(1)).map(|number| {
            self.convert(builder.extract_at(whole, self.lane(number)), self.image.lane)
        });
        builder.assemble(ty, &Vec::from_iter(lanes))
    }

    fn write(&self, value: Value, fills_texel: bool) {
        let builder = self.builder;
        let insert = |whole, (number, lane)| {
            builder.insert_at(whole, self.convert(lane, self.ty.element()), self.lane(number))
        };
        let whole = if value.ty() == self.ty {
            value
        } else {
            let old = if fills_texel { Constant::zero(self.ty) } else { self.whole() };
            builder.lanes(value).into_iter().enumerate().fold(old, insert)
        };
        builder.store(whole, self.pointer, 4);
    }
}
