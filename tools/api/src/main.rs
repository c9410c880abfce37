//! Compares the public API of each library with its snapshot. With `--update` it adds what is new
//! to the snapshots. Nothing is ever taken out, as released programs may use it.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, ExitCode};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const LIBRARIES: [&str; 4] = ["runtime", "compiler", "interchange", "studio"];
/// Set when cargo runs this program in place of rustdoc.
const AS_RUSTDOC: &str = "CARDPRESS_API_AS_RUSTDOC";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<ExitCode> {
    if std::env::var_os(AS_RUSTDOC).is_some() {
        return rustdoc();
    }
    let updates = std::env::args().any(|argument| argument == "--update");
    document()?;
    let mut status = ExitCode::SUCCESS;
    for library in LIBRARIES {
        let json = Path::new(ROOT).join(format!("target/doc/cardpress_{library}.json"));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
        // That a type lacks `Sync` or the like is nothing that a program can rely on.
        let items = api.items().map(|item| format!("{item}\n"));
        let now = String::from_iter(items.filter(|item| !item.contains(" !")));
        let path = Path::new(ROOT).join(format!("tools/api/{library}.txt"));
        let released = std::fs::read_to_string(&path)?;
        let [old, new] = [&released, &now].map(|text| BTreeSet::from_iter(text.lines()));
        old.difference(&new).for_each(|line| eprintln!("error: this is gone or changed: {line}"));
        if updates && old.is_subset(&new) {
            std::fs::write(path, &now)?;
        } else if old != new {
            new.difference(&old).for_each(|line| eprintln!("error: `--update` adds this: {line}"));
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// Its JSON is unstable, so it must act as a nightly one. Telling cargo so would rebuild every macro.
fn rustdoc() -> Result<ExitCode> {
    let mut rustdoc = Command::new("rustdoc");
    let status = rustdoc.args(std::env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1").status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn document() -> Result<()> {
    let status = Command::new(env!("CARGO"))
        .args(["doc", "--quiet", "--no-deps", "--workspace", "--lib", "--all-features", "--locked"])
        .args(["--target-dir", "target"])
        .env("RUSTDOC", std::env::current_exe()?)
        .env(AS_RUSTDOC, "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .current_dir(ROOT)
        .status()?;
    if status.success() { Ok(()) } else { Err("cannot document the libraries".into()) }
}
