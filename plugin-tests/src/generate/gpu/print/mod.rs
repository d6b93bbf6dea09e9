//! Writes a program as HLSL or as OpenCL C.

mod expressions;
mod statements;

use itertools::{Itertools, chain};
use statements::braced;

use super::syntax::{Function, Global, Home, Program, Stage};
use super::types::{Scalar, Struct};
use crate::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Language {
    Hlsl,
    Opencl,
}

pub fn source(program: &Program) -> String {
    let language = if program.target == Target::Opencl { Language::Opencl } else { Language::Hlsl };
    let (resources, main) = match language {
        Language::Hlsl => (hlsl_resources(program), hlsl_main(program)),
        Language::Opencl => (opencl_constants(program), opencl_main(program)),
    };
    let wide = language.scalar(Scalar::Unsigned(64));
    let idioms = program.idioms.iter().map(|idiom| {
        format!("uint {}(uint a, uint b) {{ {} }}", idiom.name, idiom.body.replace("WIDE", wide))
    });
    let mut parts = chain!(
        program.structs.iter().map(|definition| language.structure(definition)),
        resources,
        language.definitions(program, &[Home::Static, Home::Table]),
        idioms,
        program.helpers.iter().map(|it| format!(
            "{} {}",
            language.signature(it),
            language.block(&it.body)
        )),
        [main],
    );
    parts.join("\n") + "\n"
}

impl Language {
    fn structure(self, Struct { name, fields, semantics }: &Struct) -> String {
        let fields = braced(fields.iter().enumerate().map(|(index, ty)| {
            let semantic = semantics.get(index).map(|semantic| format!(" : {semantic}"));
            format!(
                "{}{};",
                self.declaration(ty, &format!("m{index}")),
                semantic.unwrap_or_default()
            )
        }));
        match self {
            Self::Hlsl => format!("struct {name} {fields};"),
            Self::Opencl => format!("typedef struct {fields} {name};"),
        }
    }

    fn definitions(self, program: &Program, homes: &[Home]) -> Vec<String> {
        let define = |global: &Global| self.definition(&global.variable, global.initial.as_ref());
        program.globals_in(homes).map(define).collect()
    }

    /// The constants in `home` as the body of a struct, if there are any.
    fn members(self, program: &Program, home: Home) -> Option<String> {
        let members =
            program.globals_in(&[home]).map(|it| self.definition(&it.variable, None)).collect_vec();
        (!members.is_empty()).then(|| braced(members))
    }

    fn signature(self, Function { name, parameters, result, .. }: &Function) -> String {
        let head = format!("{name}({})", parameters.iter().map(|it| self.variable(it)).join(", "));
        result.as_ref().map_or(format!("void {head}"), |ty| self.declaration(ty, &head))
    }
}

fn hlsl_resources(program: &Program) -> Vec<String> {
    let language = Language::Hlsl;
    let bound = |binding: usize, declaration: &str, class: char| {
        format!("[[vk::binding({binding})]] {declaration} : register({class}{binding})")
    };
    let buffers = program.buffers().enumerate().map(|(binding, Global { variable, .. })| {
        let class = if variable.home == Home::InputBuffer { 't' } else { 'u' };
        bound(binding, &language.variable(variable), class) + ";"
    });
    let uniform = language.members(program, Home::Uniform).map(|members| {
        format!("{} {members};", bound(program.buffers().count(), "cbuffer Constants", 'b'))
    });
    let pushed = language
        .members(program, Home::Pushed)
        .map(|members| format!("struct Pushed {members};\n[[vk::push_constant]] Pushed pushed;"));
    chain!(buffers, uniform, pushed, language.definitions(program, &[Home::Shared])).collect()
}

fn hlsl_main(program: &Program) -> String {
    let (language, main) = (Language::Hlsl, &program.main);
    let head = match program.stage {
        Stage::Vertex => language.signature(main),
        Stage::Pixel => language.signature(main) + " : SV_Target",
        Stage::Compute { threads, .. } => {
            let mut numbers = program.thread_numbers().map(|it| match it.variable.home {
                Home::ThreadInGroup => format!("uint {} : SV_GroupIndex", it.variable.name),
                _ => format!("uint3 {} : SV_DispatchThreadID", it.variable.name),
            });
            format!("[numthreads({threads}, 1, 1)]\nvoid main({})", numbers.join(", "))
        }
    };
    format!("{head} {}", language.block(&main.body))
}

fn opencl_constants(program: &Program) -> Vec<String> {
    let members = Language::Opencl.members(program, Home::Uniform);
    Vec::from_iter(members.map(|members| format!("typedef struct {members} Constants;")))
}

fn opencl_main(program: &Program) -> String {
    let language = Language::Opencl;
    let buffers = program.buffers().map(|global| language.variable(&global.variable));
    let constants =
        language.members(program, Home::Uniform).map(|_| "constant Constants *constants".into());
    let numbers = program.thread_numbers().map(|Global { variable, .. }| {
        let scope = if variable.home == Home::ThreadInGroup { "local" } else { "global" };
        format!("{} = get_{scope}_id(0);", language.variable(variable))
    });
    let statements = program.main.body.iter().map(|statement| language.statement(statement));
    let body = braced(chain!(language.definitions(program, &[Home::Shared]), numbers, statements));
    format!("kernel void entry({}) {body}", chain(buffers, constants).join(", "))
}
