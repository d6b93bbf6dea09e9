//! Runs a compute shader for the DXIL triple under `lli`, since no driver takes DXIL here.
//!
//! A handle becomes the number of its register, and each buffer a global. Threads run one after
//! another and share their statics, so there can be no barriers or wave operations.

use std::fmt::Write;

use anyhow::{Context, Result};
use itertools::Itertools;
use lazy_regex::{regex, regex_captures, regex_replace_all};

use crate::dispatch::{Contents, Dispatch};
use crate::fault::Fault;
use crate::{Run, Toolchain, stand_ins};

/// Where DXIL's data layout differs from the host's, apart from the size of a pointer.
const LAYOUT: &str = "-i1:32-v48:16:16-v96:32:32-v192:64:64";

/// Runs `main`. `ir` must be as LLVM prints it, with its intrinsics declared.
pub fn run(toolchain: &Toolchain, ir: &str, dispatch: &Dispatch) -> Result<Contents> {
    let shader = without_alignment(&with_resources(&with_constant_buffers(ir)));
    let shader = stand_ins::for_host(&shader, &toolchain.host_header(LAYOUT));
    let module = shader.replace("@main(", "@shader(") + &application(dispatch);
    let finished = toolchain.tool("lli").arg("-O0").finish(&module)?;
    let printed = finished.success().context(Fault::DriverFailure)?.stdout;
    let mut words = printed.lines().map(str::parse);
    let contents =
        dispatch.buffers.iter().map(|it| words.by_ref().take(it.words().len()).collect());
    Ok(contents.try_collect()?)
}

/// clang 22 promises more alignment than DXIL's layout gives, and the host's vector moves trap on it.
fn without_alignment(ir: &str) -> String {
    let ir = regex_replace_all!(r"(?m)^( +(?:\S+ = load|store) .*, align) \d+", ir, "$1 1");
    regex_replace_all!(r"([^,]) align \d+", &ir, "$1").into_owned()
}

/// Defines the intrinsics that give handles, addresses and the thread's number.
fn with_resources(ir: &str) -> String {
    let ir = regex_replace_all!(
        r"(?m)^declare .*(@llvm\.dx\.resource\.handlefrombinding[^(]*).*",
        ir,
        "define i32 $1(i32 %space, i32 %first, i32 %count, i32 %index, ptr %name) {
           %register = add i32 %first, %index
           ret i32 %register
         }"
    );
    let ir = regex_replace_all!(
        r#"(?m)^declare .*(@llvm\.dx\.resource\.getpointer[^(]*)\(target\("dx.RawBuffer", (.*), \d, \d\).*"#,
        &ir,
        "define ptr $1(i32 %register, i32 %index) {
           %entry = getelementptr ptr, ptr @registers, i32 %register
           %buffer = load ptr, ptr %entry
           %element = getelementptr $2, ptr %buffer, i32 %index
           ret ptr %element
         }"
    );
    let ir = regex_replace_all!(
        r"(?m)^declare .*(@llvm\.dx\.thread\.id)\(.*",
        &ir,
        "define i32 $1(i32 %axis) {
           %x = load i32, ptr @thread
           %is_x = icmp eq i32 %axis, 0
           %id = select i1 %is_x, i32 %x, i32 0
           ret i32 %id
         }"
    );
    let ir = regex_replace_all!(r#"target\("dx.Padding", (\d+)\)"#, &ir, "[$1 x i8]");
    regex_replace_all!(r#"target\("dx\.\w*Buffer"[^()]*\)"#, &ir, "i32").into_owned()
}

/// Makes each member of a constant buffer, which clang leaves as an external global, an alias into it.
fn with_constant_buffers(ir: &str) -> String {
    let lists = regex!(r"(?m)^!\d+ = (?:distinct )?!\{ptr (@\S+\.cb), (.*)\}").captures_iter(ir);
    let addresses: Vec<_> =
        lists.filter_map(|list| member_addresses(ir, &list[1], &list[2])).flatten().collect();
    let members = regex!(r"(?m)^(@\S+) = external .*addrspace\(2\) .*");
    let define = |member: &lazy_regex::Captures| match addresses
        .iter()
        .find(|(name, _)| *name == member[1])
    {
        Some((name, address)) => format!("{name} = private alias i8, ptr addrspace(2) {address}"),
        None => member[0].to_owned(),
    };
    members.replace_all(ir, define).into_owned()
}

/// The name and address of each of `members`, a list from `!hlsl.cbs`.
fn member_addresses(ir: &str, handle: &str, members: &str) -> Option<Vec<(String, String)>> {
    let line_with = |text: String| ir.lines().find(|line| line.contains(&text));
    let (_, layout) = regex_captures!(r"(%\S+)\)", line_with(format!("{handle} = "))?)?;
    let binding = line_with(format!("call target(\"dx.CBuffer\", {layout}) "))?;
    let (_, register) = regex_captures!(r"\(i32 \d+, i32 (\d+)", binding)?;
    let (_, fields) = regex_captures!(r"<\{ (.*) \}>", line_with(format!("{layout} = type"))?)?;
    let indices = split_fields(fields).positions(|field| !field.trim().starts_with("target("));
    let address = |index| {
        format!(
            "addrspacecast (ptr getelementptr ({layout}, ptr @buffer{register}, i32 0, i32 {index}) \
             to ptr addrspace(2))"
        )
    };
    let names = members.split(", ").map(|member| member.rsplit(' ').next().unwrap_or(member));
    Some(names.map(String::from).zip(indices.map(address)).collect())
}

/// Splits at the commas that no bracket encloses.
fn split_fields(fields: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    fields.split(move |character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        character == ',' && depth == 0
    })
}

/// The buffers, and a `main` that runs each thread and then prints them.
fn application(dispatch: &Dispatch) -> String {
    let (mut buffers, mut prints) = (String::new(), String::new());
    for (register, buffer) in dispatch.buffers.iter().enumerate() {
        let length = buffer.words().len();
        let words = buffer.words().iter().map(|word| format!("i32 {word}")).join(", ");
        _ = writeln!(buffers, "@buffer{register} = global [{length} x i32] [{words}]");
        _ = writeln!(prints, "call void @print.words(ptr @buffer{register}, i32 {length})");
    }
    let count = dispatch.buffers.len();
    let registers = (0..count).map(|register| format!("ptr @buffer{register}")).join(", ");
    let threads = dispatch.groups * dispatch.threads;
    format!(
        r#"{buffers}
        @registers = constant [{count} x ptr] [{registers}]
        @thread = global i32 0
        @word.format = constant [4 x i8] c"%u\0A\00"
        declare i32 @printf(ptr, ...)

        define void @print.words(ptr %words, i32 %length) {{
        start:
          br label %print
        print:
          %index = phi i32 [ 0, %start ], [ %next, %print ]
          %address = getelementptr i32, ptr %words, i32 %index
          %word = load i32, ptr %address
          call i32 (ptr, ...) @printf(ptr @word.format, i32 %word)
          %next = add i32 %index, 1
          %more = icmp ult i32 %next, %length
          br i1 %more, label %print, label %end
        end:
          ret void
        }}

        define i32 @main() {{
          br label %run
        run:
          call void @shader()
          %done = load i32, ptr @thread
          %next = add i32 %done, 1
          store i32 %next, ptr @thread
          %more = icmp ult i32 %next, {threads}
          br i1 %more, label %run, label %end
        end:
          {prints}
          ret i32 0
        }}"#
    )
}
