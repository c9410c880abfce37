//! Very long lists of names give the same answers as short ones. The benchmark times them.

use crate::support::Sandbox;
use cardpress_compiler::{Diagnostic, Project};

fn project(game: &str, cards: &str) -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", game);
    sandbox.write("cards-src/mini/a.yaml", cards);
    sandbox
}

fn check(sandbox: &Sandbox) -> Vec<Diagnostic> {
    let mut compiler = Project::open(sandbox.root()).unwrap().compiler("mini").unwrap();
    compiler.check().diagnostics().into()
}

fn with_clans(cards: &str) -> Sandbox {
    let values = Vec::from_iter((1..5000).map(|number| format!("Clan {number}"))).join(", ");
    let clan = format!("clan: {{ type: enum, values: [{values}, Heron Folk] }}");
    project(&format!("fields: {{ text: rich text, art: art, {clan} }}"), cards)
}

#[test]
fn one_of_5000_values_is_found_however_it_is_cased() {
    let cards = "[{ id: 1, name: A, clan: clan-4999 }, { id: 2, name: B, clan: HERON_FOLK }]";
    let db = with_clans(cards).database("mini");
    let clans = Vec::from_iter(db.cards().map(|card| card.get("clan").unwrap().to_string()));
    assert_eq!(clans, ["Clan 4999", "Heron Folk"]);
}

#[test]
fn a_slip_in_one_of_5000_values_gets_a_suggestion() {
    let slips = ["Hron Folk", "Heronn Folk", "Herno Folk", "Heron Falk"];
    let card = |(id, clan)| format!("- {{ id: {id}, name: A, clan: {clan} }}\n");
    let found = check(&with_clans(&String::from_iter((1..).zip(slips).map(card))));
    let hints = Vec::from_iter(found.iter().map(Diagnostic::hint));
    assert_eq!(hints, [Some("did you mean `Heron Folk`?"); 4]);
}

#[test]
fn every_bad_name_is_an_error_and_the_first_get_a_suggestion() {
    let card = |id| format!("- {{ id: {id}, name: Card {id}, text: 'Find [[Hreon]].' }}\n");
    let cards = String::from_iter((2..=501).map(card)) + "- { id: 1, name: Heron }\n";
    let found = check(&project("fields: { text: rich text, art: art }", &cards));
    assert_eq!(found.len(), 500);
    assert!(found.iter().all(|error| error.message() == "`Hreon` is no card and no keyword"));
    assert_eq!(found[0].hint(), Some("did you mean `Heron`?"));
    assert!(found[499].hint().unwrap().starts_with("write `[[Name]]`"));
}

#[test]
fn each_of_2000_keywords_has_its_own_reminder() {
    let keywords =
        String::from_iter((1..=2000).map(|number| format!("  Art {number}: Gain {number}.\n")));
    let game = format!("fields: {{ text: rich text, art: art }}\nkeywords:\n{keywords}");
    let cards = "[{ id: 1, name: A, text: Art 2 }, { id: 2, name: B, text: '[[Art 2000]]' }]";
    let db = project(&game, cards).database("mini");
    let texts = Vec::from_iter(db.cards().map(|card| card.get("text").unwrap().to_string()));
    assert!(texts[0].contains("(Gain 2.)") && texts[1].contains("(Gain 2000.)"), "{texts:?}");
}
