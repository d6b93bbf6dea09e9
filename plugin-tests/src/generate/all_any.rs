//! Shaders and kernels that test lanes with each spelling of all and any.

use super::types::{BOOL, I32, I64, POINTER, Type, Value, int};
use super::writer::{ControlFlow, Writer};
use crate::Target;

/// Each invocation of a shader reads this many 32-bit words.
pub const WORDS_PER_INVOCATION: usize = 8;

/// Stands for a scalar in a list of widths.
pub const SCALAR: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    SpvIntrinsic,
    DxIntrinsic,
    Reduction,
    /// The mask as an integer, equal to -1 or unequal to 0.
    Mask,
    /// The opposite tests on the inverted mask, as the optimizer writes them.
    InvertedMask,
    BitwiseChain,
    SelectChain,
    /// A chain over the `<128 x i1>` view that clang makes of a `bool4`.
    BoolVector,
    SpirvBuiltin,
    /// OpenCL's `all` and `any`, which test sign bits.
    OpenclBuiltin,
}

#[derive(Clone, Debug)]
pub struct Spelling {
    pub form: Form,
    pub lane: Type,
    pub widths: Vec<usize>,
}

impl Spelling {
    /// Every form that `target` has, with every lane type and width that the form takes.
    pub fn every(target: Target) -> Vec<Self> {
        use Form::*;
        let mut spellings = Vec::new();
        let mut add = |forms: &[Form], lanes: &[Type], widths: &[usize]| {
            let pairs = itertools::iproduct!(forms, lanes);
            spellings.extend(pairs.map(|(&form, lane)| Self {
                form,
                lane: lane.clone(),
                widths: widths.to_vec(),
            }));
        };
        let lanes = [BOOL, Type::Int(16), I32, I64, Type::Half, Type::Float, Type::Double];
        add(&[SpvIntrinsic, DxIntrinsic], &lanes, &[SCALAR, 1, 2, 3, 4, 5, 8]);
        add(
            &[Reduction, Mask, InvertedMask, BitwiseChain, SelectChain],
            &[I32, Type::Float],
            &[1, 2, 3, 4, 5, 8],
        );
        add(&[BoolVector, SpirvBuiltin], &[I32], &[2, 3, 4]);
        if target == Target::Opencl {
            add(&[OpenclBuiltin], &[Type::Int(16), I32, I64], &[SCALAR, 2, 3, 4, 8]);
        }
        spellings
    }

    /// What a shader writes for these words: for the n-th width, all in bit 2n and any in bit 2n+1.
    pub fn expected(&self, words: &[u32]) -> u32 {
        let is_true = |&word: &u32| match f32::from_bits(word) {
            _ if !self.lane.is_float() => word != 0,
            // SPIR-V's back end gives its own intrinsic an ordered comparison.
            number if number.is_nan() => self.form != Form::SpvIntrinsic,
            number => number != 0.0,
        };
        let bits = |(position, width): (usize, &usize)| {
            let lanes = &words[..*width.max(&1)];
            (u32::from(lanes.iter().all(is_true)) | u32::from(lanes.iter().any(is_true)) << 1)
                << (2 * position)
        };
        self.widths.iter().enumerate().map(bits).sum()
    }

    /// A compute shader that reads binding 0 and writes binding 1.
    pub fn vulkan_shader(&self) -> String {
        let mut w = Writer::new(0);
        let name = w.function("", &[], |w, _| {
            let id = w.intrinsic(&I32, "spv.thread.id", &[&I32], &[&int(0)]);
            let first = w.binary_with("mul", &id, 2);
            let halves = [first.clone(), w.binary_with("add", &first, 1)].map(|index| {
                let address = resource_element(w, 0, &I32.vector(4), &index);
                w.load(&I32.vector(4), &address, 16)
            });
            let result = self.results(w, |w, width| match width {
                SCALAR => w.member(&halves[0], 0),
                _ => w.shuffle(&halves[0], &halves[1], &(0..width).map(Some).collect::<Vec<_>>()),
            });
            let address = resource_element(w, 1, &I32, &id);
            w.store(&result, &address, 4);
            Type::Void.value("")
        });
        let entry = r#"@main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute""#;
        Target::Vulkan.header() + &w.into_text().replace(&format!("{name}()"), entry)
    }

    /// A kernel for an OpenCL `triple`.
    pub fn opencl_kernel(&self, triple: &str) -> String {
        let (mut w, buffer) = (Writer::new(0), Type::Pointer { space: 1 });
        w.function("spir_kernel", &[buffer.clone(), buffer], |w, buffers| {
            let result = self.results(w, |w, width| {
                w.load(&if width == SCALAR { I32 } else { I32.vector(width) }, &buffers[0], 4)
            });
            w.store(&result, &buffers[1], 4);
            Type::Void.value("")
        });
        format!("target triple = \"{triple}\"\n{}", w.into_text())
    }

    fn results(
        &self,
        w: &mut Writer,
        mut read_words: impl FnMut(&mut Writer, usize) -> Value,
    ) -> Value {
        let mut result = int(0);
        for (position, &width) in self.widths.iter().enumerate() {
            let words = read_words(w, width);
            let lanes = self.convert(w, &words);
            for (bit, quantifier) in [Quantifier::All, Quantifier::Any].into_iter().enumerate() {
                let holds = self.test(w, &lanes, quantifier);
                let flag = w.select(&holds, &int(1 << (2 * position + bit)), &int(0));
                result = w.binary("or", &result, &flag);
            }
        }
        result
    }

    fn convert(&self, w: &mut Writer, words: &Value) -> Value {
        let ty = words.ty.with_scalar(&self.lane);
        match self.lane {
            Type::Int(1) => w.compare("ne", words, &words.ty.number(0)),
            Type::Int(64) => {
                // A test of the low half alone must not pass.
                let wide = w.resize(words, &ty);
                w.binary_with("shl", &wide, 32)
            }
            Type::Int(_) => w.resize(words, &ty),
            _ => {
                let floats = w.cast("bitcast", words, &ty.with_scalar(&Type::Float));
                match self.lane {
                    Type::Float => floats,
                    Type::Double => w.cast("fpext", &floats, &ty),
                    _ => w.cast("fptrunc", &floats, &ty),
                }
            }
        }
    }

    fn test(&self, w: &mut Writer, lanes: &Value, quantifier: Quantifier) -> Value {
        let (word, width) = (quantifier.pick("all", "any"), lanes.ty.count());
        let compare = |w: &mut Writer, integer, float| {
            w.compare(
                if self.lane.is_float() { float } else { integer },
                lanes,
                &lanes.ty.number(0),
            )
        };
        let nonzero = |w: &mut Writer| compare(w, "ne", "une");
        match self.form {
            Form::SpvIntrinsic => {
                w.intrinsic(&BOOL, &format!("spv.{word}"), &[&lanes.ty], &[lanes])
            }
            Form::DxIntrinsic => w.intrinsic(&BOOL, &format!("dx.{word}"), &[&lanes.ty], &[lanes]),
            Form::Reduction => {
                let mask = nonzero(w);
                w.intrinsic(
                    &BOOL,
                    quantifier.pick("vector.reduce.and", "vector.reduce.or"),
                    &[&mask.ty],
                    &[&mask],
                )
            }
            Form::Mask | Form::InvertedMask => {
                let (mask, references) = match self.form {
                    Form::Mask => (nonzero(w), (-1, 0)),
                    _ => (compare(w, "eq", "oeq"), (0, -1)),
                };
                let bits = w.cast("bitcast", &mask, &Type::Int(width));
                w.compare(
                    quantifier.pick("eq", "ne"),
                    &bits,
                    &bits.ty.number(quantifier.pick(references.0, references.1)),
                )
            }
            Form::BitwiseChain | Form::SelectChain => {
                let mask = nonzero(w);
                self.chain(w, &mask, 1, quantifier)
            }
            Form::BoolVector => {
                let mask = nonzero(w);
                let stored = w.cast("zext", &mask, &I32.vector(width));
                let bits = w.cast("bitcast", &stored, &BOOL.vector(32 * width));
                self.chain(w, &bits, 32, quantifier)
            }
            Form::SpirvBuiltin => {
                let (mask, name) = (nonzero(w), quantifier.pick("All", "Any"));
                call_builtin(w, &BOOL, &format!("@_Z11__spirv_{name}Dv{width}_b"), &mask)
            }
            Form::OpenclBuiltin => {
                let shape = if width == SCALAR { String::new() } else { format!("Dv{width}_") };
                let lane = ["s", "i", "l"][self.lane.bits() / 32];
                let result = call_builtin(w, &I32, &format!("@_Z3{word}{shape}{lane}"), lanes);
                w.compare("ne", &result, &int(0))
            }
        }
    }

    fn chain(&self, w: &mut Writer, mask: &Value, stride: usize, quantifier: Quantifier) -> Value {
        let first = w.member(mask, 0);
        (stride..mask.ty.count()).step_by(stride).fold(first, |chain, index| {
            let lane = w.member(mask, index);
            match (self.form, quantifier) {
                (Form::BitwiseChain, _) => w.binary(quantifier.pick("and", "or"), &chain, &lane),
                (_, Quantifier::All) => w.select(&chain, &lane, &BOOL.number(0)),
                (_, Quantifier::Any) => w.select(&chain, &BOOL.number(1), &lane),
            }
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Quantifier {
    All,
    Any,
}

impl Quantifier {
    fn pick<T>(self, all: T, any: T) -> T {
        if self == Self::All { all } else { any }
    }
}

fn call_builtin(w: &mut Writer, result: &Type, name: &str, argument: &Value) -> Value {
    w.declare(format!("declare spir_func {result} {name}({})", argument.ty));
    w.emit(result, format!("call spir_func {result} {name}({argument})"))
}

/// The address of element `index` of the storage buffer at `binding`.
fn resource_element(w: &mut Writer, binding: usize, element: &Type, index: &Value) -> Value {
    let name = POINTER.value(format!("@name{binding}"));
    w.declare(format!("{} = private constant [3 x i8] c\"b{binding}\\00\"", name.text));
    let ty = Type::Named(format!("target(\"spirv.VulkanBuffer\", [0 x {element}], 12, 1)"));
    // With no declaration, the parser works out the suffixes of these names.
    let handle = w.call(
        &ty,
        "@llvm.spv.resource.handlefrombinding",
        &[&int(0), &int(binding), &int(1), &int(0), &name],
    );
    w.call(&Type::Pointer { space: 11 }, "@llvm.spv.resource.getpointer", &[&handle, index])
}
