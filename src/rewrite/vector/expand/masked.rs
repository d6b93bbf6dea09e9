//! Masked loads, stores, gathers and scatters: a branch around each lane that may be off.

use super::Expansion;
use super::across::combine;
use crate::ir::intrinsics::Masked;
use crate::ir::{Attachments, Builder, InBounds, Inst, Opcode, Outcome, Refusal, Type, Value};
use crate::rewrite::memory::Place;

/// Where the lanes of a masked access are, and which are on.
pub struct LaneAccess {
    places: Vec<Place>,
    enabled: Vec<Value>,
}

/// How the lanes lie behind a scalar pointer.
#[derive(Clone, Copy)]
pub enum Spacing {
    /// As in a vector.
    Packed,
    /// This many bytes apart.
    Strided(Value),
    /// Only those that are on, as in an array.
    Compressed,
}

impl LaneAccess {
    /// `pointer` is one address, or a vector of them.
    pub fn new(
        builder: &Builder,
        inst: Inst,
        lane_type: Type,
        (pointer, alignment): (Value, u64),
        spacing: Spacing,
        mask: &[Value],
    ) -> Outcome<Self> {
        let (editor, layout) = (builder.editor, builder.editor.layout);
        // A branch on poison is undefined.
        let enabled: Vec<Value> = mask.iter().map(|&lane| builder.freeze(lane)).collect();
        let first = Place { pointer, alignment, model: inst, attachments: Attachments::Access };
        // A lane that is off may lie outside the object.
        let step = |ty, base, steps| builder.gep(ty, base, &[steps], InBounds::No);
        let (byte, lanes) = (editor.module.int(8), 1..mask.len() as u64);
        let mut places = vec![first];
        match spacing {
            _ if pointer.ty().is_vector() => {
                places = builder
                    .lanes(pointer)
                    .into_iter()
                    .map(|pointer| Place { pointer, ..first })
                    .collect()
            }
            Spacing::Packed if !layout.bits(lane_type).is_multiple_of(8) => {
                return Err(Refusal::new(
                    *inst,
                    format!(
                        "a masked access to lanes of {lane_type} would touch the bytes of lanes that are off"
                    ),
                ));
            }
            Spacing::Packed => {
                let offsets = lanes.map(|lane| lane * layout.store_size(lane_type));
                places.extend(offsets.map(|bytes| {
                    first.moved(step(byte, pointer, builder.i32(bytes as i64)), bytes)
                }));
            }
            Spacing::Strided(stride) => {
                lanes.for_each(|lane| {
                    places.push(first.moved(
                        step(byte, places[lane as usize - 1].pointer, stride),
                        stride.as_unsigned().unwrap_or(1),
                    ))
                });
            }
            Spacing::Compressed => {
                for &before in &enabled[..mask.len() - 1] {
                    let taken = builder.cast(Opcode::ZExt, before, editor.module.int(32));
                    places.push(first.moved(
                        step(lane_type, places[places.len() - 1].pointer, taken),
                        layout.size(lane_type),
                    ));
                }
            }
        }
        places.iter().for_each(|place| editor.erase_if_unused(place.pointer));
        Ok(Self { places, enabled })
    }

    /// Runs `body` for each lane that is on, in order. Gives its result, or the lane's default.
    fn for_each(
        &self,
        builder: &Builder,
        defaults: &[Value],
        body: impl Fn(usize, Place) -> Value,
    ) -> Vec<Value> {
        let run = |(lane, (&place, &is_on)): (usize, (&Place, &Value))| {
            let default = defaults.get(lane).copied();
            match is_on.as_unsigned() {
                Some(0) => default,
                Some(_) => Some(body(lane, place)),
                None => builder.when(is_on, || Some(body(lane, place)).zip(default)),
            }
        };
        self.places.iter().zip(&self.enabled).enumerate().filter_map(run).collect()
    }

    pub fn load(&self, builder: &Builder, defaults: &[Value]) -> Vec<Value> {
        self.for_each(builder, defaults, |lane, place| place.load(builder, defaults[lane].ty()))
    }

    pub fn store(&self, builder: &Builder, values: &[Value]) -> Expansion {
        self.for_each(builder, &[], |lane, place| place.store(builder, values[lane]));
        Expansion::Nothing
    }
}

pub fn expand(builder: &Builder, inst: Inst, masked: Masked) -> Outcome<Expansion> {
    let last = inst.argument_count() - 1;
    let (pointer, mask, data) = match masked {
        Masked::Load | Masked::Gather | Masked::ExpandLoad => (0, last - 1, last),
        Masked::Store | Masked::Scatter | Masked::CompressStore => (1, last, 0),
        Masked::Histogram(_) => (0, last, 1),
    };
    let data = builder.lanes(inst.operand(data));
    let lane_type = data[0].ty();
    // Before LLVM 22 the alignment is an operand that follows the pointer.
    let stated = if last == 3 {
        inst.operand(pointer + 1).as_unsigned().filter(|&bytes| bytes != 0)
    } else {
        inst.argument_alignment(pointer)
    };
    let natural = if last == 3 || matches!(masked, Masked::Histogram(_)) {
        builder.editor.layout.alignment(lane_type)
    } else {
        1
    };
    let spacing = if matches!(masked, Masked::ExpandLoad | Masked::CompressStore) {
        Spacing::Compressed
    } else {
        Spacing::Packed
    };
    let address = (inst.operand(pointer), stated.unwrap_or(natural));
    let access = LaneAccess::new(
        builder,
        inst,
        lane_type,
        address,
        spacing,
        &builder.lanes(inst.operand(mask)),
    )?;
    Ok(match masked {
        Masked::Load | Masked::Gather | Masked::ExpandLoad => {
            Expansion::Lanes(access.load(builder, &data))
        }
        Masked::Store | Masked::Scatter | Masked::CompressStore => access.store(builder, &data),
        Masked::Histogram(how) => {
            access.for_each(builder, &[], |_, place| {
                place.store(builder, combine(builder, how, place.load(builder, lane_type), data[0]))
            });
            Expansion::Nothing
        }
    })
}
