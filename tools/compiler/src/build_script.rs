//! Compiling a game from its `build.rs`.

use crate::project::Project;
use cardpress_frontend::read::{ASSETS, CARDS};
use cardpress_runtime::Database;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::refresh;
use std::path::{Path, PathBuf};

/// Compiles a game from a `build.rs`, to `<game>.cards` and `<game>.rs` in `OUT_DIR`.
///
/// `project` is the folder that holds `cards-src`, from the crate's folder. Nothing is written
/// there. Cargo shows the warnings, and runs the script again when a card or an asset changes.
///
/// After an error this prints every diagnostic and **ends the process**, which fails the build.
/// [`Project`] is for a program that wants to go on.
///
/// ```no_run
/// cardpress_compiler::build_script("cards", "ygo");
/// ```
pub fn build_script(project: impl AsRef<Path>, game: &str) {
    let diagnostics = build(project.as_ref(), game).unwrap_or_else(|error| vec![error]);
    if diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.iter().for_each(|diagnostic| eprintln!("{diagnostic}\n"));
        std::process::exit(1);
    }
    for warning in diagnostics {
        // Cargo takes one line at a time, and says "warning" itself.
        for line in warning.to_string().trim_start_matches("warning: ").lines() {
            println!("cargo::warning={line}");
        }
    }
}

fn build(folder: &Path, game: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
    let out = std::env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
        Diagnostic::error("OUT_DIR is not set").with_hint("call `build_script` from a build.rs")
    })?;
    let project = Project::open(folder)?.building_in(out.clone());
    for top in [CARDS, ASSETS] {
        println!("cargo::rerun-if-changed={}", project.root().join(top).join(game).display());
    }
    let mut compiler = project.compiler(game)?;
    let outcome = compiler.build();
    if outcome.succeeded() {
        let db = Database::open(compiler.blob_path())
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        let path = out.join(format!("{game}.rs"));
        refresh(&path, &cardpress_codegen::rust(&db))
            .map_err(|e| Diagnostic::io("write", &path, &e))?;
    }
    Ok(outcome.diagnostics().into())
}
