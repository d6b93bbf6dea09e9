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
//! SPIR-V can write nothing less than a texel, so this is the one place where a store gains a read.
//! An image of 16-bit lanes becomes one of 32-bit lanes, which the device converts. One whose format
//! has two lanes becomes one of no format, since the back end omits the capability for those.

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
    for access in function.accesses().filter(|access| access.is_simple()).collect::<Vec<_>>() {
        let root = offsets.origins.of(access.pointer()).steady_root().and_then(Value::as_inst);
        let is_numeric =
            access.ty().scalar().is_number() && !editor.facts(access.ty()).has_scalable;
        let Some(pointer) = root.filter(|root| is_numeric && misfits.contains(root)) else {
            continue;
        };
        let image = image_behind(editor, pointer).expect("a misfit points at a texel");
        let (ty, size) = (access.ty(), editor.layout.size(image.lane));

        let mut rest = offsets.of(access.pointer());
        let first_lane = rest.take_steps(size);
        let (bits, lane_bits) = (editor.layout.bits(ty), 8 * size);
        let Some(skipped_bits) = rest.as_constant().map(|bytes| 8 * bytes) else { continue };
        let takes_lanes =
            skipped_bits == 0 && bits.is_multiple_of(lane_bits) && bits <= LANES as u64 * lane_bits;
        let reads_in_lane = access.kind == AccessKind::Load
            && u64::try_from(skipped_bits).is_ok_and(|it| it + bits <= lane_bits);
        if !takes_lanes && !reads_in_lane {
            continue;
        }
        let old = pointer.operand(0);
        let handle =
            *handles.entry(old).or_insert_with(|| match declared_anew(editor, pointer, image) {
                Some(ty) => {
                    let maker = old.as_inst().expect("a call made the handle");
                    *editor.before(maker).intrinsic_like(
                        maker,
                        ty,
                        &Vec::from_iter(maker.arguments()),
                    )
                }
                None => old,
            });
        let builder = &editor.before(access.inst);
        let arguments = Vec::from_iter([handle].into_iter().chain(pointer.arguments().skip(1)));
        let texel = Texel {
            builder,
            image,
            pointer: *builder.intrinsic_like(pointer, pointer.ty(), &arguments),
            ty: Image::of(handle.ty()).expect("it is an image still").lane.vector(LANES),
            first_lane: emit(builder, &first_lane, offsets.index_type),
        };
        editor.erase_if_unused(access.pointer());
        let lanes = image.lane.piece(bits.div_ceil(lane_bits) as usize);
        if access.kind == AccessKind::Store {
            let is_whole = first_lane.is_zero() && fills_texel(editor, pointer, image, lanes);
            texel.write(builder.cast(Opcode::BitCast, access.stored(), lanes), is_whole);
            editor.erase(access.inst);
        } else {
            let mut found = texel.read(lanes);
            if !takes_lanes {
                let word =
                    builder.cast(Opcode::BitCast, found, editor.module.int(lane_bits as u32));
                let shifted = builder.binary_const(Opcode::LShr, word, skipped_bits);
                found = builder.cast(Opcode::Trunc, shifted, editor.module.int(bits as u32));
            }
            editor.replace(access.inst, builder.cast(Opcode::BitCast, found, ty));
        }
    }
    offsets.finish(&[]);
}

/// The texel that one access reaches.
struct Texel<'b> {
    builder: &'b Builder<'b>,
    /// As the program declared it.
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

    /// `ty` is one lane of the image, or a vector of them.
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
