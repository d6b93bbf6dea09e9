//! Makes a GPU module runnable on the host, by defining the target's intrinsics in plain IR.

use std::borrow::Cow;

use lazy_regex::{regex, regex_captures, regex_replace_all};

use crate::target::header_field;

/// `lowered` with the triple and layout of `original`, and with nothing that only a GPU knows.
pub(crate) fn for_host(lowered: &str, original: &str) -> String {
    let ir = regex_replace_all!(r#"(?m)^target (\w+) = .*"#, lowered, |_, field| {
        header_field(original, field)
            .map_or(String::new(), |value| format!("target {field} = \"{value}\""))
    });
    let gpu_only = regex!(r#"\b(spir_func|spir_kernel|amdgpu_kernel) |"target-cpu"="gfx\w+""#);
    let ir = gpu_only.replace_all(&ir, "");
    let ir = regex_replace_all!(r"(?m)^(attributes #\d+ = \{) +\}", &ir, "$1 nounwind }");
    // Functions named `llvm.*` cannot have a body.
    let ir = regex_replace_all!(r"@llvm\.(spv|dx|amdgcn|genx)\.", &ir, "@$1.");
    let ir = regex_replace_all!(r"(?m)^declare .*", &ir, |line: &str| {
        define(line).unwrap_or_else(|| line.to_owned())
    });
    resolve_bound_buffers(&resolve_bindless_handles(&ir))
}

/// A definition for `declaration`, if it is one of a target's intrinsics.
fn define(declaration: &str) -> Option<String> {
    let (_, result, name, parameters) = regex_captures!(
        r"^declare (?:(?:noundef|zeroext|dso_local|hidden) )*(.*) @([\w.]+)\((.*)\)",
        declaration
    )?;
    let types: Vec<&str> = parameters
        .split(", ")
        .filter_map(|parameter| regex!(r"^(<.*>|ptr addrspace\(\d+\)|\w+)").find(parameter))
        .map(|found| found.as_str())
        .collect();
    let body = body(name, result, &types)?;
    let returned = if result == "void" { "" } else { "%result" };
    let parameters: Vec<_> =
        types.iter().enumerate().map(|(n, ty)| format!("{ty} %p{n}")).collect();
    let parameters = parameters.join(", ");
    Some(format!("define {result} @{name}({parameters}) {{\n{body}\nret {result} {returned}\n}}"))
}

/// Instructions that compute `%result` from the parameters `%p0`, `%p1` and so on.
fn body(name: &str, result: &str, types: &[&str]) -> Option<String> {
    let first = types.first()?;
    if let Some((_, test)) = regex_captures!(r"^(?:spv\.|dx\.|_Z11__spirv_)(?i)(all|any)", name) {
        let (_, lanes) = regex_captures!(r"^<(\d+) x i\d+>", first)?;
        let comparison = if test.eq_ignore_ascii_case("all") { "eq" } else { "ne" };
        let reference = if comparison == "eq" { -1 } else { 0 };
        return Some(format!(
            "%set = icmp ne {first} %p0, zeroinitializer
             %bits = bitcast <{lanes} x i1> %set to i{lanes}
             %result = icmp {comparison} i{lanes} %bits, {reference}"
        ));
    }
    if let Some((_, end, suffix)) =
        regex_captures!(r"^(?:spv|dx)\.firstbit(low|uhigh)\.(v?\d*i32)$", name)
    {
        // SPIR-V numbers the bits from the lowest. Both give -1 if they find nothing.
        let count = if end == "low" { "cttz" } else { "ctlz" };
        let bools = first.replace("i32", "i1");
        let flip = if name.starts_with("spv.firstbituhigh") { 31 } else { 0 };
        let [flip, none] = [flip, -1].map(|number| each_lane(first, number));
        return Some(format!(
            "%count = call {first} @llvm.{count}.{suffix}({first} %p0, i1 false)
             %index = xor {first} %count, {flip}
             %is_empty = icmp eq {first} %p0, zeroinitializer
             %result = select {bools} %is_empty, {first} {none}, {first} %index"
        ));
    }
    if let Some((_, operation)) = regex_captures!(r"^dx\.(\w+)", name) {
        return directx_scalar(operation, first);
    }
    if name.starts_with("_Z18__spirv_AtomicLoad") {
        return Some(format!("%result = load {result}, {first} %p0, align 1"));
    }
    if name.starts_with("_Z19__spirv_AtomicStore") {
        return Some(format!("store {} %p3, {first} %p0, align 1", types[3]));
    }
    if name.starts_with("amdgcn.make.buffer.rsrc") {
        return Some(format!("%result = addrspacecast {first} %p0 to {result}"));
    }
    let (_, operation) = regex_captures!(
        r"^(?:amdgcn\.raw\.ptr\.buffer\.(?:atomic\.)?|genx\.GenISA\.)([a-z]+)",
        name
    )?;
    // Every one of them takes the buffer, then an unsigned offset.
    let buffer = types.iter().position(|ty| ty.starts_with("ptr"))?;
    let (buffer_type, offset) = (types[buffer], buffer + 1);
    let at = format!("{buffer_type} %address");
    let access = match operation {
        "load" | "ldraw" | "ldrawvector" => format!("%result = load {result}, {at}, align 1"),
        "store" => format!("store {first} %p0, {at}, align 1"),
        "storeraw" | "storerawvector" => format!("store {} %p2, {at}, align 1", types[2]),
        "cmpswap" => format!(
            "%pair = cmpxchg {at}, {first} %p1, {first} %p0 monotonic monotonic\n\
             %result = extractvalue {{ {first}, i1 }} %pair, 0"
        ),
        atomic => {
            let atomic = match atomic {
                "swap" => "xchg",
                "smin" | "smax" => &atomic[1..],
                same => same,
            };
            format!("%result = atomicrmw {atomic} {at}, {first} %p0 monotonic")
        }
    };
    Some(format!(
        "%offset = zext i32 %p{offset} to i64\n\
         %address = getelementptr i8, {buffer_type} %p{buffer}, i64 %offset\n{access}"
    ))
}

/// A constant of type `ty`, which is `i32` or a vector of it.
fn each_lane(ty: &str, number: i32) -> String {
    if ty == "i32" { number.to_string() } else { format!("splat (i32 {number})") }
}

/// The DXIL operations that stand for one of LLVM's own, on a scalar of type `ty`.
fn directx_scalar(operation: &str, ty: &str) -> Option<String> {
    // DXIL counts from the end where the search starts, and gives -1 if it finds nothing.
    let first_bit = |count: &str, searched: &str| {
        format!(
            "%count = call {ty} @llvm.{count}.{ty}({ty} {searched}, i1 false)
             %wide = zext {ty} %count to i128
             %index = trunc i128 %wide to i32
             %none = icmp eq {ty} {searched}, 0
             %result = select i1 %none, i32 -1, i32 %index"
        )
    };
    Some(match operation {
        "firstbitlow" => first_bit("cttz", "%p0"),
        "firstbituhigh" => first_bit("ctlz", "%p0"),
        "isnan" => format!("%result = fcmp uno {ty} %p0, %p0"),
        "isinf" => format!(
            "%above = fcmp oeq {ty} %p0, 0x7FF0000000000000
             %below = fcmp oeq {ty} %p0, 0xFFF0000000000000
             %result = or i1 %above, %below"
        ),
        _ => return None,
    })
}

/// Turns a bindless handle into the address that the driver's `@bindless` gives for it.
fn resolve_bindless_handles(ir: &str) -> Cow<'_, str> {
    regex_replace_all!(
        r"inttoptr (i32 %\S+) to (ptr addrspace\(2490368\))",
        ir,
        |_, handle, ty| format!("call {ty} @bindless({handle})")
    )
}

/// Turns an offset in one of Intel's bound buffers into an address from the driver's `@binding<n>`,
/// where the kernel's parameter `n` has that slot.
fn resolve_bound_buffers(ir: &str) -> String {
    const FIRST_SPACE: u32 = 131_072;
    let base = |space: &str| {
        let space: u32 = space.parse().expect("the pattern matches digits");
        let mark = format!(r#""buffer-slot"="{}""#, space - FIRST_SPACE);
        let before_mark = ir.lines().find_map(|line| Some(line.split_once(&mark)?.0));
        let parameter = before_mark.expect("a parameter has the slot").matches(", ").count();
        format!("ptr addrspace(1) @binding{parameter}")
    };
    let mut count = 0;
    let ir = regex_replace_all!(
        r"(%\S+) = inttoptr i32 (\S+) to ptr addrspace\((131\d{3})\)",
        ir,
        |_, name, offset, space| {
            count += 1;
            format!(
                "%unsigned{count} = zext i32 {offset} to i64\n{name} = getelementptr i8, {}, i64 %unsigned{count}",
                base(space)
            )
        }
    );
    let ir = regex_replace_all!(
        r"inttoptr \(i32 (\S+) to ptr addrspace\((131\d{3})\)\)",
        &ir,
        |_, offset, space| format!("getelementptr (i8, {}, i32 {offset})", base(space))
    );
    let ir = regex_replace_all!(r"ptr addrspace\((131\d{3})\) null", &ir, |_, space| base(space));
    Cow::into_owned(regex_replace_all!(r"addrspace\(131\d{3}\)", &ir, "addrspace(1)"))
}
