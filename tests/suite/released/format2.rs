//! The project of version 0.2.0, with its blob, its patch, its data for a server and its deck.

use super::{assert_drawn_as, assert_values_as_released, copy_of};
use crate::support::Sandbox;
use cardpress_runtime::{Chain, Changes, Database, DrawOptions, Error, Modification, Renderer};

const LANGUAGES: [&str; 3] = ["en", "ar", "fr"];

fn open(sandbox: &Sandbox, blob: &str) -> Database {
    Database::open(sandbox.path(blob)).unwrap()
}

/// A picture is named for its card's id and its side, from 1.
fn assert_pictures_as_released(sandbox: &Sandbox, db: &Database) {
    let expected = |name: &str| {
        image::load_from_memory(&sandbox.read(&format!("expected/{name}.png")))
            .unwrap()
            .into_rgba8()
    };
    for language in LANGUAGES {
        let db = db.in_language(language).unwrap();
        for card in db.cards().filter(|card| language == "en" || card.id().get() == 3) {
            for (side, number) in card.sides().zip(1..) {
                let picture = expected(&format!("{language}-{}-{number}", card.id()));
                assert_drawn_as(&picture, &side, &DrawOptions::new());
            }
        }
    }
    let wren = db.card(1).unwrap();
    let foil = DrawOptions::new().style("full").finish("foil").art(1);
    assert_drawn_as(&expected("full-foil"), &wren, &foil);
    assert_drawn_as(&expected("back"), &wren, &DrawOptions::new().back(true));
}

/// What needs no pixels: formulas and keywords in play, boosters, and the rules of decks.
fn assert_plays_as_released(sandbox: &Sandbox, blob: &str) {
    let db = open(sandbox, blob);
    let changes = ["power+=3", "text+=Flying"].map(|text| Modification::parse(&db, text).unwrap());
    let modified = db.card(1).unwrap().modified(&Chain::from_iter(changes)).unwrap();
    let wren = modified.card();
    assert_eq!(wren.get("worth").unwrap().to_string(), "9");
    let text = wren.get("text").unwrap().to_string();
    assert!(text.contains("for 5 {R}") && text.contains("can block Wren of the Reeds"), "{text}");

    let opened = sandbox.run(&["pack", blob, "--seed", "7", "--count", "5"]).ok().out;
    assert_eq!(opened, sandbox.text("expected/boosters.deck"));

    let deck = "cards-src/marsh/decks/reeds.deck";
    sandbox.run(&["deck", "check", blob, deck]).ok();
    let unpaired = sandbox.text(deck).replace("1 2\n", "1 4\n").parse().unwrap();
    let broken = db.deck_format(None).unwrap().check(&unpaired, None);
    assert_eq!(Vec::from_iter(broken.iter().map(|violation| violation.rule())), ["pair"]);
}

#[test]
fn a_blob_of_format_2_reads_plays_and_draws() {
    let sandbox = copy_of("format-2");
    assert_values_as_released(&sandbox, &["marsh.cards"], "expected", &LANGUAGES);
    assert_plays_as_released(&sandbox, "marsh.cards");
    assert_pictures_as_released(&sandbox, &open(&sandbox, "marsh.cards"));
}

#[test]
fn a_blob_of_format_2_with_data_alone_reads_and_plays() {
    let sandbox = copy_of("format-2");
    assert_values_as_released(&sandbox, &["data.cards"], "expected", &LANGUAGES);
    assert_plays_as_released(&sandbox, "data.cards");
    let db = open(&sandbox, "data.cards");
    assert!(matches!(Renderer::new().render(&db.card(1).unwrap(), 99), Err(Error::NoPixels)));
}

#[test]
fn a_patch_of_format_2_fits_its_blob_and_its_data() {
    let sandbox = copy_of("format-2");
    for base in ["marsh.cards", "data.cards"] {
        let blob = [base, "--patch", "patch.cards"];
        assert_values_as_released(&sandbox, &blob, "expected/patched", &LANGUAGES);
    }
    let db = open(&sandbox, "marsh.cards").patched(sandbox.path("patch.cards")).unwrap();
    let expected = image::open(sandbox.path("expected/patched/en-5-1.png")).unwrap().into_rgba8();
    assert_drawn_as(&expected, &db.card(5).unwrap(), &DrawOptions::new());
}

#[test]
fn a_project_of_format_2_builds_the_same_cards() {
    let sandbox = copy_of("format-2");
    sandbox.run(&["build"]).ok();
    assert_values_as_released(&sandbox, &["build/marsh.cards"], "expected", &LANGUAGES);
    assert_plays_as_released(&sandbox, "build/marsh.cards");
    let rebuilt = sandbox.database("marsh");
    assert_pictures_as_released(&sandbox, &rebuilt);
    assert_eq!(Changes::between(&open(&sandbox, "marsh.cards"), &rebuilt).changed(), []);
}

/// A game that has shipped goes on making patches for it with later versions of Cardpress.
#[test]
fn a_new_patch_is_built_on_a_blob_of_format_2() {
    let sandbox = copy_of("format-2");
    sandbox.edit("cards-src/marsh/cards.yaml", "name: Landing", "name: Jetty");
    sandbox.run(&["build", "marsh", "--since", "marsh.cards", "--out", "new.cards"]).ok();
    let db = open(&sandbox, "marsh.cards").patched(sandbox.path("new.cards")).unwrap();
    db.verify().unwrap();
    assert_eq!(db.card(4).unwrap().name(), "Jetty");
}
