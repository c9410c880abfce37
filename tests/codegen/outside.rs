//! Crates outside the workspace, and other programs run in a sandbox.

use crate::support::{Run, Sandbox};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// Where the workspace's programs and libraries are, such as `target/debug`.
pub fn artifacts() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_cardpress")).parent().unwrap()
}

pub fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    Run { code: output.status.code().expect("killed by a signal"), out, err }
}

/// Cargo with the workspace's target directory, so that it reuses what is compiled.
pub fn cargo(folder: impl AsRef<Path>, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(folder).env("CARGO_TERM_COLOR", "never");
    run(command.env("CARGO_TARGET_DIR", artifacts().parent().unwrap()))
}

/// Makes a sandbox a crate, with the workspace's lock file and profile, and gives the path that its
/// program will have. If it has a `build.rs`, that can use the compiler.
pub fn make_crate(sandbox: &Sandbox, name: &str) -> PathBuf {
    let [runtime, compiler] = ["runtime", "tools/compiler"].map(|p| Path::new(REPOSITORY).join(p));
    let mut manifest = format!(
        "[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n\
         [dependencies]\ncardpress-runtime.path = {runtime:?}\n"
    );
    if sandbox.path("build.rs").exists() {
        manifest += &format!("[build-dependencies]\ncardpress-compiler.path = {compiler:?}\n");
        // The command has no library to link. Naming it gives shared crates the features that
        // they have in the workspace, so that they are not all compiled again.
        manifest += &format!("cardpress.path = {REPOSITORY:?}\n");
    }
    let workspace = include_str!("../../Cargo.toml");
    manifest += &workspace[workspace.find("[profile.dev]").unwrap()..];
    sandbox.write("Cargo.toml", manifest);
    sandbox.write("Cargo.lock", include_str!("../../Cargo.lock"));
    artifacts().join(name)
}
