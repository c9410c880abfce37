//! Makes a function of each `rust` block in the manual, and each `no_run` block in a doc comment.

use std::fmt::Write;
use std::path::{Path, PathBuf};

const SOURCES: [&str; 4] =
    ["../../README.md", "../../docs", "../../runtime/src", "../../tools/compiler/src"];

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// A line of a doc comment as the compiler sees it.
fn code(line: &str) -> &str {
    let line = line.trim_start().trim_start_matches(['/', '!']).trim_start();
    line.strip_prefix("# ").unwrap_or(line)
}

fn main() {
    let mut out = String::from("&[\n");
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed={source}"));
    for path in SOURCES.iter().flat_map(|source| files(source.as_ref())) {
        let is_page = path.extension() == Some("md".as_ref());
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        for rest in text.split(if is_page { "```rust\n" } else { "```no_run\n" }).skip(1) {
            let lines = rest.split("```").next().unwrap().lines();
            let block = Vec::from_iter(lines.map(|line| if is_page { line } else { code(line) }));
            let block = block.join("\n");
            // These are parts of a package with a `build.rs`, which `tests/codegen.rs` makes and runs.
            if block.contains("build_script") || block.contains("OUT_DIR") {
                continue;
            }
            let body = match (block.contains("fn main"), block.contains("Ok::<")) {
                (true, _) => format!("{block}\nmain()"),
                (_, true) => format!("(|| {{ {block} }})().map_err(Into::into)"),
                _ => format!("{block}\nOk(())"),
            };
            writeln!(out, "({path:?}, || {{\n{body}\n}}),").unwrap();
        }
    }
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/examples.rs", out + "]").unwrap();
}
