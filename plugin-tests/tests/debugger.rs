//! A debugger still prints vector variables after the pipeline has moved their lanes.

use anyhow::Result;
use plugin_tests::{Run, Toolchain, capped};

const SOURCE: &str = "
typedef float float3 __attribute__((ext_vector_type(3)));
typedef int int4 __attribute__((ext_vector_type(4)));
static float3 packed[3] = { {1, 2, 3}, {4, 5, 6}, {7, 8, 9} };
static float3 split[2] = { {10, 20, 30}, {40, 50, 60} };
void stop(void) {}
int main(int one, char **arguments) {
  int4 whole = {1, 2, 3, 4};
  float3 padded = packed[one] + split[one];
  whole *= whole;
  packed[one][one] = 55;
  split[one].z = 66;
  stop();
  return whole.x + whole.y + whole.z + whole.w + padded.x + padded.y + padded.z;
}";

/// What `gdb` prints for `expression` in `main`, at the call of `stop`.
fn print(expression: &str) -> Result<String> {
    let (toolchain, folder) = (Toolchain::from_env(), tempfile::tempdir()?);
    let program = folder.path().join("program");
    toolchain
        .clang_running("shader-pipeline")
        .args(["-O0", "-g", "-x", "c", "-", "-o"])
        .arg(&program)
        .read(SOURCE)?;
    let commands = ["break stop", "run", "up", &format!("print {expression}")];
    let mut gdb = capped("gdb");
    gdb.args(["-nx", "-batch"]).args(commands.iter().flat_map(|command| ["-ex", command]));
    let output = gdb.arg(program).read("")?;
    Ok(output.lines().last().unwrap_or_default().trim_start_matches("$1 = ").to_owned())
}

#[test]
fn vector_locals_show_their_lanes() -> Result<()> {
    assert_eq!(print("whole")?, "{1, 4, 9, 16}");
    assert_eq!(print("{padded[0], padded[1], padded[2]}")?, "{44, 55, 66}");
    Ok(())
}

#[test]
fn packed_global_shows_its_lanes() -> Result<()> {
    let ir = Toolchain::from_env()
        .clang_running("shader-pipeline")
        .args(["-O0", "-g", "-S", "-emit-llvm", "-x", "c", "-", "-o", "-"])
        .read(SOURCE)?;
    assert!(ir.contains("@packed = internal global [9 x float]"), "{ir}");
    assert_eq!(print("{packed[0][2], packed[1][0], packed[1][1], packed[2][2]}")?, "{3, 4, 55, 9}");
    Ok(())
}

#[test]
fn global_split_into_lanes_shows_its_lanes() -> Result<()> {
    assert_eq!(print("{split[0][0], split[0][2], split[1][1], split[1][2]}")?, "{10, 30, 50, 66}");
    Ok(())
}
