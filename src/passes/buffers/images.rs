//! Which parameters of a kernel are images. On some targets they are pointers, like buffers.

use crate::ir::{Function, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Image {
    ReadOnly,
    Writable,
}

/// An entry for each parameter.
pub fn among_parameters(kernel: Function) -> Vec<Option<Image>> {
    let types = kernel.attachment(c"kernel_arg_base_type");
    let qualifiers = kernel.attachment(c"kernel_arg_access_qual");
    let text = |list: &[Option<Value>], index: usize| Some((*list.get(index)?)?.metadata_text());
    let by_metadata = |index| {
        // A pointer to a struct of the user's may have any name, but has no access qualifier.
        text(&types, index).filter(|name| name.starts_with("image"))?;
        match &*text(&qualifiers, index)? {
            "read_only" => Some(Image::ReadOnly),
            "write_only" | "read_write" => Some(Image::Writable),
            _ => None,
        }
    };
    let image = |(index, parameter)| by_type(parameter).or_else(|| by_metadata(index));
    kernel.parameters().enumerate().map(image).collect()
}

/// The last parameter of SPIR-V's image type is its access qualifier, with zero for read-only.
fn by_type(parameter: Value) -> Option<Image> {
    let ty = parameter.ty().is_handle().then(|| parameter.ty().to_string())?;
    let is_image = ["\"spirv.Image\"", "\"spirv.SignedImage\""].iter().any(|it| ty.contains(it));
    is_image.then_some(if ty.ends_with(", 0)") { Image::ReadOnly } else { Image::Writable })
}
