//! What users stored with each released format still opens whole. The fixtures never change.

use crate::support::{Sandbox, files_in};
use cardpress_runtime::{ArtChoices, Database, Deck, DrawOptions, Error, Renderer};
use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

fn project() -> Sandbox {
    let (sandbox, root) = (Sandbox::empty(), fixture(""));
    for path in files_in(&root) {
        let inside = path.strip_prefix(&root).unwrap().to_str().unwrap();
        sandbox.write(inside, std::fs::read(&path).unwrap());
    }
    sandbox
}

/// A later version may print more about a card, and draw it a little differently.
fn assert_as_released(sandbox: &Sandbox, blob: &str) {
    sandbox.run(&["verify", blob]).ok();
    for language in ["en", "fr"] {
        let now = sandbox.run(&["search", blob, "--json", "--lang", language]).ok().json();
        let released = sandbox.text(&format!("expected/{language}.jsonl"));
        assert_eq!(now.len(), released.lines().count());
        for (card, line) in now.iter().zip(released.lines()) {
            let values: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
            values.iter().for_each(|(field, value)| assert_eq!(card[field], *value, "{field}"));
        }
    }
    let (db, plain) = (Database::open(sandbox.path(blob)).unwrap(), DrawOptions::new);
    for (name, id, options) in [
        ("1", 1, plain()),
        ("1-art", 1, plain().art(1)),
        ("1-full", 1, plain().style("full")),
        ("1-foil", 1, plain().finish("foil")),
        ("2", 2, plain()),
        ("3", 3, plain()),
    ] {
        let released = image::open(fixture(&format!("expected/{name}.png"))).unwrap().into_rgba8();
        let card = db.card(id).unwrap();
        let now = Renderer::new().render_with(&card, released.width(), &options).unwrap();
        assert_eq!(now.height(), released.height());
        let far = released.iter().zip(now.pixels()).filter(|(a, b)| a.abs_diff(**b) > 32).count();
        assert!(far * 200 < released.len(), "{far} bytes of {name}.png differ");
    }
}

#[test]
fn a_blob_of_format_1_reads_and_draws() {
    assert_as_released(&project(), "tiny.cards");
}

#[test]
fn a_project_of_format_1_builds_the_same_cards() {
    let sandbox = project();
    sandbox.run(&["build"]).ok();
    assert_as_released(&sandbox, "build/tiny.cards");
}

#[test]
fn a_deck_and_art_choices_of_format_1_are_read() {
    let db = Database::open(fixture("tiny.cards")).unwrap();
    let text = std::fs::read_to_string(fixture("cards-src/tiny/decks/birds.deck")).unwrap();
    let deck: Deck = text.parse().unwrap();
    let entries = deck.entries.iter().map(|own| {
        (own.zone.as_str(), own.count, own.id.map(|id| id.get()), own.art, own.name.as_str())
    });
    assert_eq!((deck.name.as_str(), deck.format.as_deref()), ("Birds & Fish", Some("duel")));
    assert_eq!(
        Vec::from_iter(entries),
        [
            ("main", 1, Some(1), 1, "Wren"),
            ("main", 2, Some(3), 0, ""),
            ("side", 1, None, 0, "Élan")
        ]
    );
    let broken = db.deck_format(deck.format.as_deref()).unwrap().check(&deck, None);
    assert!(broken.iter().any(|own| own.rule() == "unknown-card"), "{broken:?}");

    let choices = ArtChoices::load(fixture("cards-src/tiny/art-choices.txt")).unwrap();
    assert_eq!([1, 2, 3].map(|id| choices.get(id)), [1, 0, 0]);
}

/// Nothing after the version need be as it is now.
#[test]
fn a_blob_from_a_newer_version_says_so() {
    let sandbox = project();
    let whole = sandbox.read("tiny.cards");
    for rest in [&whole[12..], &[7; 20]] {
        let blob = [&whole[..8], &2_u32.to_le_bytes(), rest].concat();
        assert!(matches!(Database::from_bytes(blob.clone()), Err(Error::TooNew)));
        sandbox.write("new.cards", blob);
        for command in ["verify", "search", "render"] {
            sandbox.run(&[command, "new.cards"]).fails_with(&["a newer Cardpress", "upgrade"]);
        }
    }
}
