//! The project, the blob and the deck of the first release.

use super::{assert_drawn_as, assert_values_as_released, copy_of};
use cardpress_core::format::container::VERSION;
use cardpress_runtime::{ArtChoices, Changes, Database, Deck, DrawOptions, Error, Renderer};
use image::RgbaImage;
use std::path::{Path, PathBuf};

const LANGUAGES: [&str; 2] = ["en", "fr"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

fn expected_picture(name: &str) -> RgbaImage {
    image::open(fixture(&format!("expected/{name}.png"))).unwrap().into_rgba8()
}

fn assert_pictures_as_released(db: &Database) {
    let plain = DrawOptions::new;
    for (name, id, options) in [
        ("1", 1, plain()),
        ("1-art", 1, plain().art(1)),
        ("1-full", 1, plain().style("full")),
        ("1-foil", 1, plain().finish("foil")),
        ("2", 2, plain()),
        ("3", 3, plain()),
    ] {
        assert_drawn_as(&expected_picture(name), &db.card(id).unwrap(), &options);
    }

    assert_eq!(Vec::from_iter(db.languages()), LANGUAGES);
    assert_eq!(Vec::from_iter(db.styles().unwrap()), ["default", "full"]);
    assert_eq!(Vec::from_iter(db.finishes().unwrap()), ["rare", "foil"]);
    for language in LANGUAGES {
        let db = db.in_language(language).unwrap();
        for style in db.styles().unwrap() {
            for finish in db.finishes().unwrap().chain(["none"]) {
                let options = plain().style(style).finish(finish).tilt(0.25);
                let strip = expected_picture(&format!("sides/{language}-{style}-{finish}"));
                assert_strip_as_released(db, &strip, &options);
            }
        }
    }
}

/// A strip shows every side of every card from the top down, and then the card back.
fn assert_strip_as_released(db: &Database, strip: &RgbaImage, options: &DrawOptions) {
    let fronts = db.cards().flat_map(|card| card.sides()).map(|side| (side, options.clone()));
    let back = (db.card(1).unwrap(), options.clone().back(true));
    let height = db.height_for(strip.width()).unwrap();
    let mut top = 0;
    for (side, options) in fronts.chain([back]) {
        let expected = image::imageops::crop_imm(strip, 0, top, strip.width(), height).to_image();
        assert_drawn_as(&expected, &side, &options);
        top += height;
    }
    assert_eq!(top, strip.height());
}

#[test]
fn a_blob_of_format_1_reads_and_draws() {
    assert_values_as_released(&copy_of("format-1"), &["tiny.cards"], "expected", &LANGUAGES);
    assert_pictures_as_released(&Database::open(fixture("tiny.cards")).unwrap());
}

/// The release's pictures allow for other filters, so this pins what today's filters draw. After a
/// change to those that you have looked at, write the new checksum here.
#[test]
fn a_blob_of_format_1_draws_the_same_bytes_on_every_processor() {
    let (db, mut pixels) = (Database::open(fixture("tiny.cards")).unwrap(), Vec::new());
    for side in db.cards().flat_map(|card| card.sides()) {
        for (width, style, finish) in [(61, "default", "none"), (160, "full", "foil")] {
            let options = DrawOptions::new().style(style).finish(finish);
            pixels.extend(Renderer::new().render_with(&side, width, &options).unwrap().pixels());
        }
    }
    assert_eq!(cardpress_core::hash(&pixels), 13_265_237_045_689_610_499);
}

#[test]
fn a_project_of_format_1_builds_the_same_cards() {
    let sandbox = copy_of("format-1");
    sandbox.run(&["build"]).ok();
    assert_values_as_released(&sandbox, &["build/tiny.cards"], "expected", &LANGUAGES);
    let rebuilt = sandbox.database("tiny");
    assert_pictures_as_released(&rebuilt);
    let changes = Changes::between(&Database::open(fixture("tiny.cards")).unwrap(), &rebuilt);
    assert_eq!(changes.changed(), []);
}

#[test]
fn a_deck_and_art_choices_of_format_1_are_read() {
    let db = Database::open(fixture("tiny.cards")).unwrap();
    let text = std::fs::read_to_string(fixture("cards-src/tiny/decks/birds.deck")).unwrap();
    let deck: Deck = text.parse().unwrap();
    let entries = deck.entries.iter().map(|entry| {
        (
            entry.zone.as_str(),
            entry.count,
            entry.id.map(|id| id.get()),
            entry.art,
            entry.name.as_str(),
        )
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
    assert!(broken.iter().any(|violation| violation.rule() == "unknown-card"), "{broken:?}");

    let choices = ArtChoices::load(fixture("cards-src/tiny/art-choices.txt")).unwrap();
    assert_eq!([1, 2, 3].map(|id| choices.get(id)), [1, 0, 0]);
}

/// Nothing after the version need be as it is now.
#[test]
fn a_blob_from_a_newer_version_says_so() {
    let sandbox = copy_of("format-1");
    let whole = sandbox.read("tiny.cards");
    for rest in [&whole[12..], &[7; 20]] {
        let blob = [&whole[..8], &(VERSION + 1).to_le_bytes(), rest].concat();
        assert!(matches!(Database::from_bytes(blob.clone()), Err(Error::TooNew)));
        sandbox.write("new.cards", blob);
        for command in ["verify", "search", "render"] {
            sandbox.run(&[command, "new.cards"]).fails_with(&["a newer Cardpress", "upgrade"]);
        }
    }
}
