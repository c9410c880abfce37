//! What is done with each input. libFuzzer and the test suite share it.

pub mod blob;
mod edits;
mod imports;
mod parts;
pub mod play;
pub mod project;
mod sources;
mod typed;

use cardpress_compiler::Diagnostic;
use std::hint::black_box;
use std::path::Path;

/// A reader that is ready for any number of inputs.
pub struct Harness {
    /// Sound inputs to start from.
    pub seeds: Vec<Vec<u8>>,
    pub run: Box<Run>,
}

/// Says whether an input was accepted. A fault is a panic.
type Run = dyn FnMut(&[u8]) -> bool + Send;
/// Takes the repository's root.
pub type Make = fn(&Path) -> Harness;

pub const TARGETS: [(&str, Make); 20] = [
    ("blob", blob::harness),
    ("tables", blob::tables),
    ("patch", blob::patch),
    ("chunk", parts::chunk),
    ("shaping", parts::shaping),
    ("cards", sources::cards),
    ("game", sources::game),
    ("layout", sources::layout),
    ("language", sources::language),
    ("formula", sources::formula),
    ("color", sources::color),
    ("edit", edits::harness),
    ("query", typed::query),
    ("text", typed::text),
    ("deck", typed::deck),
    ("ygo", imports::ygo),
    ("cdb", imports::cdb),
    ("mtg", imports::mtg),
    ("sheet", imports::sheet),
    ("translator", imports::translator),
];

impl Harness {
    fn new(seeds: Vec<Vec<u8>>, run: impl FnMut(&[u8]) -> bool + Send + 'static) -> Self {
        Self { seeds, run: Box::new(run) }
    }
}

/// The files of `seeds/<target>/`, and some others of the repository. Each line of a `lines.txt`
/// is a seed of its own.
fn seeds(root: &Path, target: &str, others: &[&str]) -> Vec<Vec<u8>> {
    let own = root.join("tools/fuzz/seeds").join(target).read_dir().into_iter().flatten();
    let mut paths = Vec::from_iter(own.map(|entry| entry.unwrap().path()));
    paths.sort();
    let mut seeds = Vec::new();
    for path in others.iter().map(|other| root.join(other)).chain(paths) {
        let bytes = std::fs::read(&path).unwrap();
        match path.ends_with("lines.txt") {
            true => seeds.extend(bytes.trim_ascii().split(|&byte| byte == b'\n').map(Vec::from)),
            false => seeds.push(bytes),
        }
    }
    seeds
}

/// Showing a diagnostic cuts its source at its span, which may be wrong.
fn show(diagnostic: &Diagnostic) {
    black_box(diagnostic.to_json());
}

fn shown<T>(result: Result<T, Diagnostic>) -> Option<T> {
    result.inspect_err(show).ok()
}
