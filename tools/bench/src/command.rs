//! The real `cardpress` command, which some rows run.

use crate::{ROOT, Result};
use std::path::{Path, PathBuf};

/// Builds the `cardpress` command, and gives its path.
pub fn build() -> Result<PathBuf> {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let arguments = ["build", "--quiet", "--release", "--locked", "--target-dir", "target"];
    if !cargo.args(arguments).current_dir(ROOT).status()?.success() {
        return Err("cannot build the command".into());
    }
    Ok(Path::new(ROOT).join("target/release/cardpress"))
}
