//! The buffer arguments of a kernel, and the parameters that the runtime passes beside them.

use super::images;
use crate::ir::{Editor, Function, Signature, Value};
use crate::target::{Conventions, Space};

/// Marks a kernel that has been given a displacement parameter for each buffer.
const HAS_DISPLACEMENTS: &str = "buffer-displacements";
/// The same for bindless handles, which come after the displacements.
const HAS_HANDLES: &str = "buffer-handles";

#[derive(Clone, Copy)]
pub struct Buffer {
    pub argument: Value,
    /// Among all the parameters.
    pub index: usize,
    pub alignment: u64,
    pub displacement: Option<Value>,
    pub bindless_handle: Option<Value>,
}

/// Which `i32` parameters each buffer gets.
#[derive(Clone, Copy)]
pub struct Extras {
    pub displacement: bool,
    pub bindless_handle: bool,
}

pub fn has_extras(kernel: Function) -> bool {
    [HAS_DISPLACEMENTS, HAS_HANDLES].iter().any(|mark| kernel.attribute(mark).is_some())
}

pub fn buffers_of(editor: &Editor, kernel: Function) -> Vec<Buffer> {
    let images = images::among_parameters(kernel);
    let is_in_memory = |space| {
        matches!(space, Space::Global | Space::Constant)
            || (space == Space::Generic
                && editor.target.conventions.contains(Conventions::GENERIC_BUFFERS))
    };
    let is_buffer = |&(index, parameter): &(usize, Value)| {
        parameter.ty().is_pointer()
            && is_in_memory(editor.space(parameter))
            && images[index].is_none()
            && !["byval", "byref"].iter().any(|name| kernel.parameter_has(index, name))
    };
    let buffer = |(index, argument)| Buffer {
        argument,
        index,
        alignment: kernel.parameter_alignment(index),
        displacement: None,
        bindless_handle: None,
    };
    kernel.parameters().enumerate().filter(is_buffer).map(buffer).collect()
}

/// The kernel that takes the place of `old`, and its buffers.
pub fn add_extras(editor: &Editor, old: Function, extras: Extras) -> (Function, Vec<Buffer>) {
    let mut buffers = buffers_of(editor, old);
    let added =
        buffers.len() * (usize::from(extras.displacement) + usize::from(extras.bindless_handle));
    if added == 0 {
        return (old, buffers);
    }
    let mut signature = Signature::returning(old.return_type());
    old.parameters()
        .enumerate()
        .for_each(|(index, parameter)| signature.keep(index, parameter.ty()));
    (0..added).for_each(|_| signature.add(editor.module.int(32)));
    let new = editor.move_body(old, &signature);
    let parameters: Vec<Value> = new.parameters().collect();
    for (before, &after) in old.parameters().zip(&parameters) {
        after.take_name(before);
        editor.replace_uses(before, after);
    }
    editor.supersede(*old, *new);
    buffers.iter_mut().for_each(|buffer| buffer.argument = parameters[buffer.index]);
    let mut added = parameters.into_iter().skip(old.parameters().len());
    if extras.displacement {
        editor.set_attribute(new, HAS_DISPLACEMENTS);
        buffers.iter_mut().for_each(|buffer| buffer.displacement = added.next());
    }
    if extras.bindless_handle {
        editor.set_attribute(new, HAS_HANDLES);
        buffers.iter_mut().for_each(|buffer| buffer.bindless_handle = added.next());
    }
    (new, buffers)
}
