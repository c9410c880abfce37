//! The examples run, in a project that has the built-in games.

use cardpress_compiler::{BuildOptions, Project, Watcher};
use std::path::Path;

type Example = fn() -> Result<(), Box<dyn std::error::Error>>;

#[allow(unused_variables, clippy::all, reason = "an example stops where the reader's code starts")]
const EXAMPLES: &[(&str, Example)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        return std::fs::copy(from, to).map(drop).unwrap();
    }
    std::fs::create_dir_all(to).unwrap();
    for name in from.read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
        copy(&from.join(&name), &to.join(&name));
    }
}

/// This is the only test of its process, as it changes the working folder.
#[test]
fn every_example_runs() {
    let (folder, root) = (tempfile::tempdir().unwrap(), env!("CARGO_MANIFEST_DIR"));
    for top in ["cards-src", "assets-src"] {
        copy(&Path::new(root).join("../..").join(top), &folder.path().join(top));
    }
    std::env::set_current_dir(&folder).unwrap();
    std::fs::write("mine.deck", "[main]\n2 420017 Cinder Wyrm\n").unwrap();
    let project = Project::open(".").unwrap();
    for game in ["starter", "ygo"] {
        project.compiler(game).unwrap().build().into_result().unwrap();
    }
    std::fs::copy("build/starter.cards", "1.0.cards").unwrap();
    let patch = BuildOptions::new().since("1.0.cards").out("1.1-patch.cards");
    project.compiler("starter").unwrap().build_with(&patch).into_result().unwrap();
    Watcher::new(&project, Some("ygo")).unwrap().next().unwrap();

    assert!(EXAMPLES.len() > 10, "only {} examples were found", EXAMPLES.len());
    for (path, example) in EXAMPLES {
        example().unwrap_or_else(|error| panic!("{path}: {error}"));
    }
}
