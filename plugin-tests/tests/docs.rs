//! Runs the examples in the README and the manual.
//!
//! A block that opens with `; -passes='...'` is input for opt, and the block after it is what opt
//! gives: IR without its preamble and declarations, or the text on standard error. Each paragraph of
//! an `sh` block is run in a folder of its own, and must succeed.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use lazy_regex::regex;
use plugin_tests::case::{all_hold, same_text};
use plugin_tests::drivers::path_with_spirv_tools;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Finished, Run, Target, Toolchain, capped, require_llvm, workspace_root};
use tempfile::TempDir;

struct Block {
    language: String,
    text: String,
}

fn pages() -> Result<Vec<PathBuf>> {
    let mut pages =
        ["README.md", "CONTRIBUTING.md"].map(|name| workspace_root().join(name)).to_vec();
    for entry in fs::read_dir(workspace_root().join("docs"))? {
        pages.push(entry?.path());
    }
    Ok(pages)
}

fn blocks() -> Result<Vec<Block>> {
    let mut blocks = Vec::new();
    for page in pages()? {
        for fenced in fs::read_to_string(page)?.split("```").skip(1).step_by(2) {
            let (language, text) = fenced.split_once('\n').context("a fence ends its line")?;
            blocks.push(Block { language: language.into(), text: text.into() });
        }
    }
    Ok(blocks)
}

fn without_preamble(ir: &str) -> String {
    let is_shown = |line: &&str| {
        let hidden = [";", "source_filename", "target ", "declare ", "attributes "];
        !line.is_empty() && !hidden.iter().any(|start| line.starts_with(start))
    };
    ir.lines().filter(is_shown).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn passes_give_what_the_manual_shows() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the IR that the manual shows");
    let blocks = blocks()?;
    let examples = blocks.windows(2).filter_map(|pair| {
        let (passes, _) = pair[0].text.strip_prefix("; -passes='")?.split_once('\'')?;
        Some((passes, &pair[0].text, &pair[1]))
    });
    all_hold(examples, |(passes, input, shown)| {
        let output = toolchain.opt(passes).finish(input)?.success()?;
        let actual = match &*shown.language {
            "llvm" => without_preamble(&output.stdout),
            _ => output.stderr,
        };
        same_text(&shown.text, &actual).with_context(|| format!("the example of {passes}"))
    })
}

/// A folder that looks like a checkout in which the plugin is built, so that commands can write to it.
fn checkout(toolchain: &Toolchain) -> Result<TempDir> {
    let folder = TempDir::new()?;
    let path = |name: &str| folder.path().join(name);
    for name in ["Cargo.toml", "cmake", "examples", "include", "scripts"] {
        symlink(workspace_root().join(name), path(name))?;
    }
    fs::create_dir_all(path("target/release"))?;
    symlink(toolchain.plugin(), path("target/release/libshader_passes.so"))?;
    fs::create_dir(path("bin"))?;
    for tool in ["clang", "llc", "llvm-config", "opt"] {
        symlink(toolchain.tool_path(tool), path(&format!("bin/{tool}-22")))?;
    }
    // The file from DXC that the manual speaks of.
    fs::write(path("shader.ll"), include_str!("../programs/matrices/dxc-groupshared.ll"))?;
    // The tests of CMake have it build the plugin itself.
    fs::write(
        path("prebuilt.cmake"),
        r#"set(SHADER_PASSES_PREBUILT "$ENV{PLUGIN}" CACHE PATH "")"#,
    )?;
    Ok(folder)
}

fn shell(script: &str, folder: &Path, toolchain: &Toolchain) -> Result<Finished> {
    let mut path = folder.join("bin:").into_os_string();
    path.push(path_with_spirv_tools()?);
    capped("bash")
        .args(["-eo", "pipefail", "-c", script])
        .current_dir(folder)
        .envs(toolchain.script_environment())
        .envs([
            ("PLUGIN", toolchain.plugin()),
            ("CMAKE_TOOLCHAIN_FILE", &folder.join("prebuilt.cmake")),
        ])
        .env("PATH", path)
        .env_remove("CARGO_TARGET_DIR")
        .finish("")
}

/// Each paragraph of each shell block.
fn commands() -> Result<Vec<String>> {
    let blocks = blocks()?;
    let shell = blocks.iter().filter(|block| block.language == "sh");
    Ok(shell.flat_map(|block| block.text.split("\n\n")).map(String::from).collect())
}

fn builds_the_plugin(command: &str) -> bool {
    command.contains("cargo build")
}

#[test]
fn every_command_prints_or_writes_its_result() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "a command of the manual");
    let commands = commands()?;
    all_hold(commands.iter().filter(|command| !builds_the_plugin(command)), |command| {
        let folder = checkout(&toolchain)?;
        let files_before = folder.path().read_dir()?.count();
        let output = shell(command, folder.path(), &toolchain)?;
        let output = output.success().with_context(|| command.to_owned())?;
        let files: Vec<_> = folder.path().read_dir()?.flatten().map(|entry| entry.path()).collect();
        for binary in files.iter().filter(|file| file.extension() == Some("spv".as_ref())) {
            let name = binary.file_stem().unwrap_or_default().display();
            let is_hlsl = command.contains(&format!("{name}.hlsl"));
            let target = if is_hlsl { Target::Vulkan } else { Target::Opencl };
            Spirv::read(binary, target).with_context(|| command.to_owned())?;
        }
        ensure!(!output.stdout.is_empty() || files.len() > files_before, "nothing from {command}");
        Ok(())
    })
}

/// The script only builds the campaign and runs it, which a folder of links cannot do.
#[test]
fn every_campaign_runs() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "a command of the manual");
    let text: String = pages()?.iter().map(fs::read_to_string).collect::<Result<_, _>>()?;
    all_hold(regex!(r"`scripts/fuzz ([^`]+)`").captures_iter(&text), |command| {
        let arguments = command[1].split(' ').map(|word| if word == "N" { "1" } else { word });
        let folder = TempDir::new()?;
        let report =
            capped(env!("CARGO_BIN_EXE_campaign")).args(arguments).current_dir(&folder).read("")?;
        ensure!(report.ends_with(" passed, 0 failed\n"), "{report}");
        Ok(())
    })
}

#[test]
fn the_build_for_another_llvm_works() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "a command of the manual");
    if toolchain.other_prefixes().is_empty() {
        return Ok(());
    }
    // The folders that scripts/test uses for LLVM 19, so that the work is done once.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().context("no target folder")?;
    let commands = commands()?;
    all_hold(commands.iter().filter(|command| builds_the_plugin(command)), |command| {
        let mut build = Command::new("bash");
        build.args(["-ec", command]).current_dir(workspace_root());
        build.env("CARGO_TARGET_DIR", target.join("llvm19")).env("CARGO_BUILD_BUILD_DIR", target);
        build.read("")?;
        ensure!(target.join("llvm19/release/libshader_passes.so").exists(), "no library");
        Ok(())
    })
}

#[test]
fn the_shader_in_the_readme_needs_the_plugin() -> Result<()> {
    const FLAG: &str = r#"-fpass-plugin="$PLUGIN""#;
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let shown =
        blocks()?.into_iter().find(|block| block.language == "hlsl").context("no shader")?;
    assert!(include_str!("../../examples/cull.hlsl").ends_with(&shown.text));
    let command = commands()?.into_iter().find(|it| it.contains(FLAG)).context("no command")?;
    let stock = command.replace(FLAG, "-fno-crash-diagnostics");
    let finished = shell(&stock, checkout(&toolchain)?.path(), &toolchain)?;
    assert!(finished.stderr.contains("Stack dump"), "{finished:?}");
    Ok(())
}

#[test]
fn links_lead_to_pages_and_headings() -> Result<()> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    for page in pages()? {
        let text = fs::read_to_string(&page)?;
        for link in regex!(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").captures_iter(&text) {
            let path =
                if link[1].is_empty() { page.clone() } else { page.with_file_name(&link[1]) };
            let target = fs::read_to_string(path).unwrap_or_default();
            let mut headings = target.lines().filter(|line| line.starts_with('#')).map(anchor);
            let is_there = link
                .get(2)
                .map_or(!target.is_empty(), |name| headings.any(|it| it == name.as_str()));
            ensure!(is_there, "{} has the dead link {}", page.display(), &link[0]);
        }
    }
    Ok(())
}
