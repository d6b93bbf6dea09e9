//! A CMake project outside the checkout gets scalar code and SPIR-V, from a git URL and from the archive.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result};
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::spirv::Spirv;
use plugin_tests::{
    Finished, Run, Target, Toolchain, capped, require_llvm, skip, unpack_archive, workspace_root,
};
use tempfile::TempDir;

/// A copy of a project, in a folder with a space in its name.
struct Project {
    toolchain: Toolchain,
    folder: TempDir,
}

impl Project {
    fn new() -> Result<Self> {
        Self::copy_of("cmake-project")
    }

    fn copy_of(name: &str) -> Result<Self> {
        let folder = TempDir::with_prefix("cmake project ")?;
        let project = Self { toolchain: Toolchain::from_env(), folder };
        let original = workspace_root().join("plugin-tests").join(name);
        project.command("cp").arg("-R").arg(original).arg("source").read("")?;
        Ok(project)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Without caps, since a build of the plugin outlasts them.
    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.folder);
        command
    }

    /// A git repository of the work tree, so that uncommitted changes are tested too.
    fn repository_url(&self) -> Result<String> {
        let repository = self.path("repository");
        fs::create_dir(&repository)?;
        let files = ["Cargo.toml", "Cargo.lock", "build.rs", "src", "cmake", "plugin-tests"];
        let files = files
            .into_iter()
            .chain(["include", "scripts", "examples"])
            .map(|name| workspace_root().join(name));
        self.command("cp").arg("-R").args(files).arg(&repository).read("")?;
        let git = |arguments: &[&str]| {
            let settings = ["user.name=Test", "user.email=test@localhost", "commit.gpgSign=false"];
            let mut git = self.command("git");
            git.current_dir(&repository).args(settings.iter().flat_map(|setting| ["-c", setting]));
            git.args(arguments).read("")
        };
        git(&["init", "--initial-branch=main"])?;
        git(&["add", "."])?;
        git(&["commit", "--message=Snapshot"])?;
        Ok(format!("file://{}", repository.display()))
    }

    fn unpack_archive(&self) -> Result<PathBuf> {
        unpack_archive(&self.toolchain, self.folder.path())
    }

    fn installed_library(&self, prefix: &Path) -> PathBuf {
        prefix.join(format!("lib/libshader_passes-llvm{}.so", self.toolchain.major()))
    }

    /// A later setting overrides an earlier one, such as the compiler.
    fn configure(&self, generator: &str, settings: &[String]) -> Result<Finished> {
        self.command("cmake")
            .args(["--fresh", "-Werror=dev", "-S", "source", "-B", "build", "-G", generator])
            .arg(setting("CMAKE_C_COMPILER", self.toolchain.tool_path("clang")))
            .args(settings)
            .finish("")
    }

    /// What the build tool prints.
    fn build(&self) -> Result<String> {
        let finished = self.command("cmake").args(["--build", "build"]).finish("")?;
        assert_eq!(finished.code, Some(0), "{}{}", finished.stdout, finished.stderr);
        Ok(finished.stdout)
    }

    fn assert_lowered(&self) -> Result<()> {
        let object = |target| format!("build/CMakeFiles/{target}.dir/kernel.c.o");
        let read = |name: &str| fs::read_to_string(self.path(name));
        assert!(read(&object("stock"))?.contains("fmul <4 x float>"));
        for ir in [read(&object("scalar"))?, read("build/lowered/scalar.ll")?] {
            assert!(ir.contains("fmul float") && !ir.contains("<4 x float>"), "{ir}");
        }
        for ir in [read(&object("arithmetic"))?, read("build/lowered/arithmetic.ll")?] {
            assert!(ir.contains("fmul float") && ir.contains("load <4 x float>"), "{ir}");
        }

        let linked = self.path("build/libkernel.a(kernel.c.o at ");
        let is_kernel = |path: &PathBuf| {
            let name = path.to_string_lossy();
            name.starts_with(&*linked.to_string_lossy()) && name.ends_with(".precodegen.bc")
        };
        let mut saved = fs::read_dir(self.path("build"))?.flatten().map(|entry| entry.path());
        let module = saved.find(is_kernel).context("the linker saved no kernel")?;
        self.toolchain.opt("dxil-verify-scalar").arg(module).read("")?;
        assert_eq!(capped(self.path("build/program")).read("")?, "1 4 9 16 ");
        Ok(())
    }

    /// After `change`, and not before, a build redoes exactly what the plugin made.
    fn assert_rebuilds_after(&self, change: impl FnOnce() -> Result<()>) -> Result<()> {
        let idle = self.build()?;
        assert!(!idle.contains("Building C") && !idle.contains("Lowering"), "{idle}");
        change()?;
        let log = self.build()?;
        for step in ["scalar.dir/kernel.c.o", "arithmetic.dir/kernel.c.o", "Lowering", "Linking"] {
            assert!(log.contains(step), "no {step} in:\n{log}");
        }
        assert!(!log.contains("stock.dir"), "{log}");
        Ok(())
    }
}

fn setting(name: &str, value: impl AsRef<Path>) -> String {
    format!("-D{name}={}", value.as_ref().display())
}

fn touch(path: &Path) -> Result<()> {
    Ok(File::open(path)?.set_modified(SystemTime::now())?)
}

fn assert_refused(configuration: &Finished, message: &str) {
    // CMake wraps its messages.
    let words = configuration.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(configuration.code == Some(1) && words.contains(message), "{configuration:?}");
}

#[test]
fn a_git_url_builds_rebuilds_and_installs_the_plugin() -> Result<()> {
    let project = Project::new()?;
    if ![18, 22].contains(&project.toolchain.major()) {
        skip("a cold build through CMake is slow, so only the oldest and the newest LLVM get one");
        return Ok(());
    }
    let settings = [
        setting("PLUGIN_REPOSITORY", project.repository_url()?),
        setting("SHADER_PASSES_INSTALL", "ON"),
    ];
    project.configure("Ninja", &settings)?.success()?;
    project.build()?;
    project.assert_lowered()?;

    let sources = project.path("build/_deps/shaderpasses-src");
    let mut status = project.command("git");
    let written = status.current_dir(&sources).args(["status", "--short"]).read("")?;
    assert_eq!(written, "", "the build wrote to the source tree");
    project.assert_rebuilds_after(|| touch(&sources.join("src/lib.rs")))?;

    let prefix = project.path("installed");
    project.command("cmake").args(["--install", "build", "--prefix"]).arg(&prefix).read("")?;
    fs::remove_dir_all(project.path("build"))?;
    project.configure("Ninja", &[setting("CMAKE_PREFIX_PATH", prefix)])?.success()?;
    project.build()?;
    project.assert_lowered()
}

fn check_archive(generator: &str) -> Result<()> {
    let project = Project::new()?;
    let prefix = project.unpack_archive()?;
    project.configure(generator, &[setting("CMAKE_PREFIX_PATH", &prefix)])?.success()?;
    project.build()?;
    project.assert_lowered()?;
    project.assert_rebuilds_after(|| touch(&project.installed_library(&prefix)))
}

#[test]
fn the_archive_works_with_ninja() -> Result<()> {
    check_archive("Ninja")
}

#[test]
fn the_archive_works_with_make() -> Result<()> {
    check_archive("Unix Makefiles")
}

#[test]
fn gcc_is_refused_when_configuring() -> Result<()> {
    let project = Project::new()?;
    let gcc = || setting("CMAKE_C_COMPILER", "gcc");
    let fetched = [gcc(), setting("PLUGIN_REPOSITORY", project.repository_url()?)];
    assert_refused(&project.configure("Ninja", &fetched)?, "needs clang 18 to 22");

    let installed = [gcc(), setting("CMAKE_PREFIX_PATH", project.unpack_archive()?)];
    let message = format!("needs clang {}, but the C compiler is GNU", project.toolchain.major());
    assert_refused(&project.configure("Ninja", &installed)?, &message);
    Ok(())
}

#[test]
fn a_clang_of_another_major_is_refused_when_configuring() -> Result<()> {
    let project = Project::new()?;
    let prefix = project.unpack_archive()?;
    // Poses as the package for LLVM 17, so that the test needs no second clang.
    let config = prefix.join("lib/cmake/ShaderPasses/ShaderPassesConfig.cmake");
    let major = project.toolchain.major();
    fs::write(&config, fs::read_to_string(&config)?.replace(&format!(" {major})"), " 17)"))?;
    let configuration = project.configure("Ninja", &[setting("CMAKE_PREFIX_PATH", prefix)])?;
    assert_refused(&configuration, &format!("needs clang 17, but the C compiler is Clang {major}"));
    Ok(())
}

/// Configures `shader-project` for gcc, with the unpacked archive.
fn configure_application(project: &Project, generator: &str, more: &[String]) -> Result<Finished> {
    let (prefix, llvm) = (project.unpack_archive()?, project.toolchain.prefix());
    let mut settings = vec![
        setting("CMAKE_C_COMPILER", "gcc"),
        setting("CMAKE_PREFIX_PATH", &prefix),
        setting("EXAMPLES", prefix.join("share/shader-passes/examples")),
        setting("LLVM_DIR", llvm.join("lib/cmake/llvm")),
        setting("LLVM_HEADERS", llvm.join("include")),
        setting("LLVM_LIBRARY", llvm.join(format!("lib/libLLVM-{}.so", project.toolchain.major()))),
    ];
    settings.extend_from_slice(more);
    project.configure(generator, &settings)
}

#[test]
fn an_application_links_the_entry_point() -> Result<()> {
    let project = Project::copy_of("shader-project")?;
    configure_application(&project, "Ninja", &[])?.success()?;
    project.build()?;
    let kernel = include_str!("../cmake-project/kernel.ll");
    let ir = capped(project.path("build/lower")).arg("/dev/stdin").read(kernel)?;
    assert_eq!(ir.matches("fmul float").count(), 4, "{ir}");
    Ok(())
}

fn check_shaders(generator: &str) -> Result<()> {
    let project = Project::copy_of("shader-project")?;
    let configuration =
        configure_application(&project, generator, &[setting("WITH_SHADERS", "ON")])?;
    if project.toolchain.major() < 22 {
        assert_refused(&configuration, "target_spirv_shaders needs LLVM 22");
        return Ok(());
    }
    configuration.success()?;
    let (shader, header) = (
        project.path("build/built shaders/scale.spv"),
        project.path("source/include/factor.hlsli"),
    );
    let run = || {
        let dispatch =
            Dispatch { buffers: vec![Buffer::Storage(vec![1, 2])], groups: 1, threads: 2 };
        Spirv::read(&shader, Target::Vulkan)?.run(&dispatch)
    };
    project.build()?;
    assert_eq!(run()?, [[76, 56]]);
    let kernel = Spirv::read(&project.path("build/brighten.spv"), Target::Opencl)?.assembly;
    assert!(kernel.contains("OpEntryPoint Kernel"), "{kernel}");
    let idle = project.build()?;
    assert!(!idle.contains("to SPIR-V"), "{idle}");

    fs::write(&header, "#define FACTOR 100")?;
    let log = project.build()?;
    assert!(!log.contains("brighten.cl"), "{log}");
    assert_eq!(run()?, [[436, 236]]);

    fs::write(&header, "#error unfinished")?;
    assert_ne!(project.command("cmake").args(["--build", "build"]).finish("")?.code, Some(0));
    assert_eq!(project.path("build/built shaders").read_dir()?.count(), 0, "a file is left");
    Ok(())
}

#[test]
fn shaders_run_and_follow_their_includes_with_ninja() -> Result<()> {
    check_shaders("Ninja")
}

#[test]
fn shaders_run_and_follow_their_includes_with_make() -> Result<()> {
    check_shaders("Unix Makefiles")
}

#[test]
fn two_shaders_of_one_name_are_refused_when_configuring() -> Result<()> {
    let project = Project::copy_of("shader-project")?;
    require_llvm!(project.toolchain, 22, "the SPIR-V back end");
    let settings = [setting("WITH_SHADERS", "ON"), setting("MORE_SOURCES", "brighten.hlsl")];
    assert_refused(
        &configure_application(&project, "Ninja", &settings)?,
        "Two shaders would both be",
    );
    Ok(())
}
