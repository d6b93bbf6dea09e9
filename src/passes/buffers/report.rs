//! `print<buffer-access>`: says, on standard error, where each access of each kernel goes.
//!
//! ```text
//! kernel scale
//!   load float: argument 0 (%in), offset 16
//!   store float: global @total, offset unknown
//! non-argument: load=no store=yes atomic=no
//! ```

use crate::target::Conventions;
use serde_json::{Value as Json, json};

use super::intel::Resource;
use super::residency::{Residency, Touches};
use super::sites::{self, Means, Site};
use crate::analysis::opencl::{Atomic, Builtin, Builtins};
use crate::analysis::pointer::origins::Origins;
use crate::ir::{AccessKind, Editor, Function, Map, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
}

struct Source {
    kind: &'static str,
    value: Value,
    /// Among the parameters.
    index: Option<usize>,
}

struct Row {
    site: Site,
    source: Option<Source>,
    offset: Option<i64>,
    resource: Option<Resource>,
}

pub fn run(editor: &Editor, format: Format) {
    let kernels = super::kernels(editor);
    let builtins = Builtins::of(editor);
    let residency = Residency::of(editor, builtins, &kernels);
    let reports = kernels.iter().map(|&kernel| {
        (kernel, rows(editor, builtins, kernel), residency.outside_arguments(kernel))
    });
    let report = match format {
        Format::Text => {
            reports.map(|(kernel, rows, touches)| as_text(kernel, &rows, touches)).collect()
        }
        Format::Json => {
            let kernels: Vec<Json> =
                reports.map(|(kernel, rows, touches)| as_json(kernel, &rows, touches)).collect();
            format!("{}\n", json!({ "kernels": kernels }))
        }
    };
    eprint!("{report}");
}

fn rows(editor: &Editor, builtins: Builtins, kernel: Function) -> Vec<Row> {
    let (mut origins, numbers): (_, Map<Value, usize>) =
        (Origins::new(editor), kernel.parameters().zip(0..).collect());
    let uses_intel_spaces = editor.target.conventions.contains(Conventions::INTEL_SPACES);
    let row = |site: Site| {
        let origin = origins.of(site.pointer());
        let source = origin.source().map(|value| {
            let index = numbers.get(&value).copied();
            Source {
                kind: if index.is_some() {
                    "argument"
                } else if value.is_global() {
                    "global"
                } else {
                    "alloca"
                },
                value,
                index,
            }
        });
        let resource =
            Resource::decode(site.pointer().ty().address_space()).filter(|_| uses_intel_spaces);
        let offset = origin.offset.zip(site.step().as_constant()).filter(|_| source.is_some());
        Row { site, offset: offset.map(|(start, step)| start.wrapping_add(step)), source, resource }
    };
    sites::of_kernel(editor, builtins, kernel).into_iter().map(row).collect()
}

/// A builtin is listed as the instruction that does the same to memory.
fn kind(site: Site) -> &'static str {
    use Atomic::{CompareExchange, CompareExchangeInPlace};
    match (site.kind, site.is_atomic, site.means) {
        (AccessKind::Load, true, _) => "atomic load",
        (AccessKind::Load, false, _) => "load",
        (AccessKind::Store, true, _) => "atomic store",
        (AccessKind::Store, false, _) => "store",
        (AccessKind::Update, false, _) => "load and store",
        (.., Means::Instruction(access)) => access.inst.opcode().text(),
        (.., Means::Builtin(Builtin::Atomic(CompareExchange | CompareExchangeInPlace))) => {
            "cmpxchg"
        }
        _ => "atomicrmw",
    }
}

fn as_text(kernel: Function, rows: &[Row], touches: Touches) -> String {
    // A name may hold a line break, and must not pass for a line of the report.
    let name = |value: Value| value.name().escape_debug().to_string();
    let line = |row: &Row| {
        let source = row.source.as_ref().map_or("unknown source".into(), |source| {
            let named = source.value.has_name().then(|| {
                format!(
                    "{}{}",
                    if source.value.is_global() { '@' } else { '%' },
                    name(source.value)
                )
            });
            match (source.index, named) {
                (Some(index), Some(named)) => format!("argument {index} ({named})"),
                (Some(index), None) => format!("argument {index}"),
                (None, named) => {
                    format!("{} {}", source.kind, named.as_deref().unwrap_or("without a name"))
                }
            }
        });
        let offset = row.offset.map_or("unknown".into(), |offset| offset.to_string());
        let resource = row.resource.map(|resource| format!(", {resource}")).unwrap_or_default();
        let location = row
            .site
            .inst
            .source_location()
            .map(|location| format!(" at {}", location.escape_debug()))
            .unwrap_or_default();
        let builtin = row.site.builtin_name().map(|name| format!(" by {}", name.escape_debug()));
        format!(
            "  {} {}{}{location}: {source}, offset {offset}{resource}\n",
            kind(row.site),
            row.site.ty,
            builtin.unwrap_or_default()
        )
    };
    let [load, store, atomic] =
        [touches.load, touches.store, touches.atomic].map(|flag| if flag { "yes" } else { "no" });
    format!(
        "kernel {}\n{}non-argument: load={load} store={store} atomic={atomic}\n",
        name(*kernel),
        rows.iter().map(line).collect::<String>()
    )
}

fn as_json(kernel: Function, rows: &[Row], touches: Touches) -> Json {
    let access = |row: &Row| {
        json!({
            "kind": kind(row.site),
            "builtin": row.site.builtin_name(),
            "type": row.site.ty.to_string(),
            "location": row.site.inst.source_location(),
            "source": row.source.as_ref().map(|source| json!({ "kind": source.kind, "name": source.value.name(), "index": source.index })),
            "offset": row.offset,
            "resource": row.resource.map(|resource| json!({ "kind": resource.kind, "index": resource.index, "dynamic": resource.is_dynamic })),
        })
    };
    json!({
        "name": kernel.name(),
        "accesses": rows.iter().map(access).collect::<Vec<_>>(),
        "non-argument": { "load": touches.load, "store": touches.store, "atomic": touches.atomic },
    })
}
