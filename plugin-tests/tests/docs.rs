//! Runs the examples in the README and the manual.
//!
//! A block that opens with `; -passes='...'` is input for opt, and the block after it is what opt
//! gives: IR without its preamble and declarations, or the text on standard error. A shell command
//! that names `$PLUGIN` and a file in `examples/` must succeed.

use std::fs;

use anyhow::{Context, Result, ensure};
use plugin_tests::case::{all_hold, same_text};
use plugin_tests::{Run, Toolchain, capped, require_llvm, workspace_root};

struct Block {
    language: String,
    text: String,
}

fn blocks() -> Result<Vec<Block>> {
    let mut pages = vec![workspace_root().join("README.md")];
    for entry in fs::read_dir(workspace_root().join("docs"))? {
        pages.push(entry?.path());
    }
    let mut blocks = Vec::new();
    for page in pages {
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

#[test]
fn commands_on_the_examples_print_ir() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "a command of the manual");
    let blocks = blocks()?;
    let shell = blocks.iter().filter(|block| block.language == "sh");
    let commands = shell
        .flat_map(|block| block.text.split("\n\n"))
        .filter(|command| command.contains("$PLUGIN") && command.contains("examples/"));
    all_hold(commands, |command| {
        let script = command.replace("-22 ", " ");
        let path = format!("{}:/usr/bin:/bin", toolchain.prefix().join("bin").display());
        let output = capped("sh")
            .args(["-ec", &script])
            .current_dir(workspace_root())
            .envs([("PLUGIN", toolchain.plugin().as_os_str()), ("PATH", path.as_ref())])
            .finish("")?
            .success()
            .with_context(|| command.to_owned())?;
        ensure!(output.stdout.contains("define "), "no IR from {command}");
        Ok(())
    })
}
