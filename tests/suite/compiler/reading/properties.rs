//! What holds for any input. The seeds are fixed, so a failure comes back.

use super::*;
use fastrand::Rng;
use std::panic::{AssertUnwindSafe, catch_unwind};

const PIECES: [&str; 30] = [
    "a", "Draw", "1", "é", " ", " ", " ", ":", ": ", ",", "-", "- ", "?", "*", "!", "#", " #1",
    "{", "}", "{G}", "[", "]", "\"", "'", "|", ">", "%", "@", "\\", "&",
];

fn mutate(text: &str, rng: &mut Rng) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> = text.split_inclusive('\n').map(Vec::from).collect();
    for _ in 0..rng.usize(1..4) {
        let (own, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        let at = rng.usize(..=lines[own].len());
        match rng.u8(..9) {
            0 => lines.swap(own, other),
            1 => lines.insert(own, lines[other].clone()),
            2 => lines[own].truncate(at),
            3 => _ = lines[own].drain(..at.min(2)),
            4 => lines[own].insert(at, rng.u8(..)),
            5 => lines[own].insert(at, rng.choice(*b"\n\r\t").unwrap()),
            _ => _ = lines[own].splice(at..at, rng.choice(PIECES).unwrap().bytes()),
        }
    }
    lines.concat()
}

#[test]
fn a_damaged_file_never_panics_and_each_error_has_a_place() {
    let (sandbox, mut rng) = (game(), Rng::with_seed(1));
    let more = "- &b { id: 2, name: 'Bé', tags: [x, y], kind: ally }\n- <<: *b\n  id: 3 # note\n";
    sandbox.write(CARDS, card("text: |\n    One: two.\n  power: \"?\"") + more);
    let mut compiler = Project::open(sandbox.root()).unwrap().compiler("mini").unwrap();
    for (path, rounds) in [(CARDS, 1500), (GAME, 300), (LAYOUT, 300)] {
        let clean = sandbox.text(path);
        for _ in 0..rounds {
            let bytes = mutate(&clean, &mut rng);
            sandbox.write(path, &bytes);
            let placed =
                |found: &Diagnostic| found.place().is_some() && !found.to_json().is_empty();
            let check = AssertUnwindSafe(|| compiler.check().diagnostics().iter().all(placed));
            assert!(catch_unwind(check).unwrap_or(false), "{:?}", String::from_utf8_lossy(&bytes));
        }
        sandbox.write(path, clean);
    }
}

/// Whether a text is YAML that a person may well mean as YAML: quoted, a block or a comment.
fn is_deliberate(text: &str) -> bool {
    let wrapped = |quote| text.starts_with(quote) && text.ends_with(quote);
    let head = text.split(" #").next().unwrap().trim();
    let block = head.starts_with(['|', '>']) && head[1..].chars().all(|c| "-1".contains(c));
    wrapped('"') || wrapped('\'') || block || format!(" {text} ").contains(" # ")
}

#[test]
fn bare_text_reads_as_typed_or_gets_a_diagnostic_even_after_fix() {
    let (sandbox, mut rng) = (game(), Rng::with_seed(2));
    let mut compiler = Project::open(sandbox.root()).unwrap().compiler("mini").unwrap();
    let mut wrong = Vec::new();
    for _ in 0..600 {
        let text: String = (0..rng.usize(1..6)).map(|_| rng.choice(PIECES).unwrap()).collect();
        let text = text.trim();
        if text.is_empty() || is_deliberate(text) {
            continue;
        }
        sandbox.write(CARDS, card(&format!("text: {text}\n  power: 1")));
        compiler.fix().unwrap();
        let (outcome, database) = compiler.bake_at(200, (1..=9).map(Into::into));
        // Only the writer knows whether these are text, so they keep their diagnostic.
        let unclear = ["is never closed", "as an anchor", "as a comment"];
        let left = |found: &Diagnostic| unclear.iter().any(|end| found.message().ends_with(end));
        let read = database.map(|db| db.card(1).unwrap().get("text").map(|v| v.to_string()));
        if !outcome.diagnostics().iter().any(left) && read.flatten().as_deref() != Some(text) {
            wrong.push((text.to_owned(), sandbox.text(CARDS)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
