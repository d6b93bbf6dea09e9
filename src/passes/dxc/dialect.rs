//! Recognizes a module from DXC, and tells the other passes which of its parts are resources.

use super::matrices::{cell_type, element_type, matrix_size};
use super::operation::{self, PREFIX};
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Dialect, Function, Inst, Module, Type, Value};

pub const TRIPLE: &str = "dxil-ms-dx";

struct Dxc;

pub fn recognize(module: Module) -> Option<&'static dyn Dialect> {
    let has_calls = || module.functions().any(|function| Dxc.is_built_in(function));
    (module.triple() == TRIPLE || has_calls()).then_some(&Dxc)
}

impl Dialect for Dxc {
    fn declares_interface(&self) -> bool {
        true
    }

    fn is_resource(&self, ty: Type) -> bool {
        ty.struct_name().is_some_and(|name| names_resource(&name))
    }

    fn matrix_storage(&self, module: Module, ty: Type) -> Option<Type> {
        let (rows, columns) = matrix_size(ty)?;
        Some(cell_type(module, element_type(ty)).array((rows * columns) as u64))
    }

    fn is_built_in(&self, function: Function) -> bool {
        function.name_starts_with(PREFIX)
    }

    fn intrinsic(&self, callee: Function) -> Option<Intrinsic> {
        callee.name_starts_with("dx.hl.subscript.").then_some(Intrinsic::Subscript)
    }

    fn awaits_import(&self, call: Inst, is_in_resource: &mut dyn FnMut(Value) -> bool) -> bool {
        operation::to_lower(call, is_in_resource).is_some()
    }
}

/// Reads a name like `class.Buffer<vector<float, 4> >` or `struct.SamplerState`.
fn names_resource(name: &str) -> bool {
    let name = name.trim_start_matches("hostlayout.");
    let Some(name) = name.strip_prefix("class.").or_else(|| name.strip_prefix("struct.")) else {
        return HANDLES.contains(&name);
    };
    match name.split_once('<') {
        Some((template, _)) => TEMPLATES.contains(&template),
        // LLVM tells types of one name apart by a number after a dot.
        None => PLAIN_TYPES.contains(&name.split_once('.').map_or(name, |(name, _)| name)),
    }
}

/// The templates that HLSL has for resources. Programs cannot declare these names.
#[rustfmt::skip]
const TEMPLATES: &[&str] = &[
    "Buffer", "RWBuffer", "RasterizerOrderedBuffer", "StructuredBuffer", "RWStructuredBuffer",
    "RasterizerOrderedStructuredBuffer", "AppendStructuredBuffer", "ConsumeStructuredBuffer",
    "ConstantBuffer", "TextureBuffer",
    "Texture1D", "Texture1DArray", "Texture2D", "Texture2DArray", "Texture2DMS", "Texture2DMSArray",
    "Texture3D", "TextureCube", "TextureCubeArray",
    "RWTexture1D", "RWTexture1DArray", "RWTexture2D", "RWTexture2DArray", "RWTexture2DMS",
    "RWTexture2DMSArray", "RWTexture3D", "RWTextureCube", "RWTextureCubeArray",
    "RasterizerOrderedTexture1D", "RasterizerOrderedTexture1DArray", "RasterizerOrderedTexture2D",
    "RasterizerOrderedTexture2DArray", "RasterizerOrderedTexture3D",
    "FeedbackTexture2D", "FeedbackTexture2DArray",
    "PointStream", "LineStream", "TriangleStream", "InputPatch", "OutputPatch",
    "SubpassInput", "SubpassInputMS", "vk::SubpassInput", "vk::SubpassInputMS",
    "RayQuery", "NodeOutput", "NodeOutputArray", "GroupNodeOutputRecords", "ThreadNodeOutputRecords",
    "DispatchNodeInputRecord", "GroupNodeInputRecords", "ThreadNodeInputRecord",
    "RWDispatchNodeInputRecord", "RWGroupNodeInputRecords", "RWThreadNodeInputRecord",
];

/// The resources that have no element type.
#[rustfmt::skip]
const PLAIN_TYPES: &[&str] = &[
    "SamplerState", "SamplerComparisonState", "ByteAddressBuffer", "RWByteAddressBuffer",
    "RasterizerOrderedByteAddressBuffer", "RaytracingAccelerationStructure",
    "EmptyNodeInput", "EmptyNodeOutput", "EmptyNodeOutputArray",
];

const HANDLES: &[&str] =
    &["dx.types.Handle", "dx.types.NodeHandle", "dx.types.NodeRecordHandle", "dx.types.HitObject"];

#[cfg(test)]
mod tests {
    use super::names_resource;

    #[test]
    fn only_whole_names_are_resources() {
        let resources = [
            "class.Buffer<float>",
            "hostlayout.class.StructuredBuffer<S>",
            "struct.SamplerState",
            "struct.SamplerState.3",
            "dx.types.Handle",
        ];
        let data = [
            "class.RingBuffer<4>",
            "class.my::Buffer<4>",
            "class.Buffer",
            "struct.Handle",
            "struct.SamplerStates",
            "struct.Box<Texture2D<float> >",
        ];
        resources.iter().for_each(|name| assert!(names_resource(name), "{name}"));
        data.iter().for_each(|name| assert!(!names_resource(name), "{name}"));
    }
}
