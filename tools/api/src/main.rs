//! Compares the public API of each library with its snapshot. With `--update` it adds what is new
//! to the snapshots. Nothing is ever taken out, as released programs may use it.

mod exports;

use exports::Exports;
use public_api::PublicItem;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// The libraries that have a snapshot.
const LIBRARIES: [&str; 4] = ["runtime", "compiler", "interchange", "studio"];
/// These exist for the command alone, so nothing is ever added to their snapshots.
const UNSTABLE: [&str; 2] = ["interchange", "studio"];
/// These have no stable API of their own, but the libraries re-export some of their items.
const INNER_CRATES: [&str; 3] = ["core", "source", "frontend"];
/// This is set when cargo runs this program in place of rustdoc.
const AS_RUSTDOC: &str = "CARDPRESS_API_AS_RUSTDOC";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<ExitCode> {
    if std::env::var_os(AS_RUSTDOC).is_some() {
        return rustdoc();
    }
    let updates = std::env::args().any(|argument| argument == "--update");
    document()?;
    let mut exports = Exports::default();
    for library in LIBRARIES {
        exports.add(library, &std::fs::read_to_string(json_path(library))?)?;
    }
    let mut inner_lines = Vec::new();
    for name in INNER_CRATES {
        inner_lines.extend(api_lines(name, &exports)?);
    }

    let mut status = ExitCode::SUCCESS;
    for library in LIBRARIES {
        let own_lines = api_lines(library, &exports)?;
        let re_exported = inner_lines.iter().filter(|line| exports.is_about(library, line));
        let lines = own_lines.iter().chain(re_exported).filter(|line| is_stable(line));
        let now = BTreeSet::from_iter(lines.cloned());

        let path = Path::new(ROOT).join(format!("tools/api/{library}.txt"));
        let mut snapshot = std::fs::read_to_string(&path)?;
        let released = BTreeSet::from_iter(snapshot.lines().map(|line| exports.publicly(line)));
        for line in released.difference(&now) {
            eprintln!("error: this is gone or changed: {line}");
            status = ExitCode::FAILURE;
        }
        let is_promise = |line: &&String| !UNSTABLE.contains(&library) && !is_nightly(line);
        for line in now.difference(&released).filter(is_promise) {
            if updates {
                snapshot.extend([line, "\n"]);
            } else {
                eprintln!("error: `--update` adds this: {line}");
                status = ExitCode::FAILURE;
            }
        }
        if updates {
            std::fs::write(path, snapshot)?;
        }
    }
    Ok(status)
}

fn json_path(name: &str) -> PathBuf {
    Path::new(ROOT).join(format!("target/doc/cardpress_{name}.json"))
}

/// A line for each public item of a crate, with its types under their public names.
fn api_lines(name: &str, exports: &Exports) -> Result<Vec<String>> {
    let api = public_api::Builder::from_rustdoc_json(json_path(name));
    let api = api.omit_blanket_impls(true).build()?;
    let line = |item: &PublicItem| exports.publicly(&item.to_string());
    // A method of an inner trait can be called only by a crate that imports the trait.
    let inner_impls = api.items().filter(|item| {
        let line = line(item);
        line.starts_with("impl") && names_inner_item(&line)
    });
    let inner_impls = HashSet::<_>::from_iter(inner_impls.map(PublicItem::id));
    let is_reachable =
        |item: &&PublicItem| item.parent_id().is_none_or(|id| !inner_impls.contains(&id));
    Ok(api.items().filter(is_reachable).map(line).collect())
}

fn names_inner_item(line: &str) -> bool {
    INNER_CRATES.iter().any(|name| line.contains(&format!("cardpress_{name}::")))
}

/// Whether a line is about a trait that only a nightly compiler lets a program name.
fn is_nightly(line: &str) -> bool {
    line.contains("core::marker::Freeze") || line.contains("core::marker::UnsafeUnpin")
}

/// Whether a program that uses only the stable crates can rely on what a line says.
fn is_stable(line: &str) -> bool {
    // That a type lacks `Sync` or the like is no promise.
    let is_negative = line.contains(" !");
    // A re-export is listed as the item itself.
    let is_re_export = line.starts_with("pub use ");
    !is_negative && !is_re_export && !names_inner_item(line)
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
