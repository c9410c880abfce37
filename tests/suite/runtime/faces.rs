//! Cards with several faces.

use crate::runtime::field_types::{found, game};
use cardpress_runtime::{Card, Chain, Changes, Modification, Renderer};
use serde_json::json;

const CARDS: &str = r#"
- id: 1
  layout: transform
  rarity: rare
  faces:
    - { name: Cub, cost: 1G, type: Creature }
    - { name: Bear, color: red, type: Creature, text: Roars. }
- { id: 2, name: Plain, cost: U }
- id: 3
  layout: split
  faces: [{ name: Ebb, cost: 1U }, { name: Flow, cost: 2W, text: Draws. }]
- id: 4
  name: Ford
  layout: modal
  faces: [{ name: Swim, cost: 3U, type: Instant }, { name: Bank, type: Land }]
"#;

#[test]
fn values_span_faces_as_the_game_says() {
    let cards = game(CARDS).run(&["search", "mtg", "--json", "--deny-warnings"]).ok().json();
    let spanned = |card: &serde_json::Value| {
        json!([card["name"], card["mana_value"], card["faces"][1]["mana_value"], card["identity"]])
    };
    assert_eq!(spanned(&cards[0]), json!(["Cub // Bear", 2, 2, ["red", "green"]]));
    assert_eq!(spanned(&cards[2]), json!(["Ebb // Flow", 5, 5, ["white", "blue"]]));
    assert_eq!(spanned(&cards[3]), json!(["Ford", null, 0, ["blue"]]));
    assert_eq!(
        (&cards[0]["faces"][1]["rarity"], &cards[2]["faces"][1]["color"]),
        (&json!("rare"), &json!(["white"]))
    );
    assert!(cards[1].get("faces").is_none());
}

#[test]
fn search_looks_at_every_face() {
    let db = game(CARDS).database("mtg");
    let cases: &[(&str, &[u32])] = &[
        ("bear", &[1]),
        ("!flow", &[3]),
        ("o:s.", &[1, 3]),
        ("t:instant t:land", &[4]),
        ("-t:land c:u", &[2, 3]),
        ("mv=0", &[4]),
        ("is:face order:-mv", &[3, 4, 1]),
    ];
    cases.iter().for_each(|(query, wanted)| assert_eq!(found(&db, query), *wanted, "{query}"));
    assert_eq!(db.named("bank").map(|card| card.name()).collect::<Vec<_>>(), ["Ford"]);
    assert_eq!(db.len(), 4);
}

#[test]
fn each_side_is_drawn_from_its_own_face() {
    let sandbox = game(CARDS);
    let db = sandbox.database("mtg");
    let drawn = |side: Card<'_>| {
        side.layout()
            .unwrap()
            .elements()
            .map(|e| e.lines().next().map_or(e.name().into(), |line| line.text()))
            .collect::<Vec<String>>()
            .join(" ")
    };
    let sides: Vec<Vec<_>> = db.cards().map(|card| card.sides().map(drawn).collect()).collect();
    assert_eq!(
        sides,
        [&["Cub", "Bear back"][..], &["Plain"], &["Ebb Flow"], &["Swim", "Bank back"]]
    );
    let card = db.card(1).unwrap();
    let pixels = |card: Card<'_>| Renderer::new().render(&card, 100).unwrap().into_pixels();
    assert!(pixels(card) == pixels(card.faces().next().unwrap()));

    assert_eq!(sandbox.run(&["render", "mtg", "id<3"]).ok().out, "wrote 3 pictures to build/mtg\n");
    assert_eq!(sandbox.list("build/mtg"), ["1-cub-bear-back.png", "1-cub-bear.png", "2-plain.png"]);
    let lines = sandbox.run(&["layout", "mtg", "id<3"]).ok().json();
    assert_eq!(
        lines.iter().map(|line| json!([line["id"], line["side"]])).collect::<Vec<_>>(),
        [json!([1, 0]), json!([1, 1]), json!([2, 0])]
    );
}

#[test]
fn a_rebuild_after_an_edit_to_a_face_is_the_clean_build() {
    let sandbox = game(CARDS);
    let mut compiler =
        cardpress_compiler::Project::open(sandbox.root()).unwrap().compiler("mtg").unwrap();
    let mut rebuild = |cards: &str| {
        sandbox.write("cards-src/mtg/cards.yaml", cards);
        compiler.build().into_result().unwrap();
        let blob = sandbox.read("build/mtg.cards");
        assert!(blob == game(cards).blob("mtg"));
        cardpress_runtime::Database::from_bytes(blob).unwrap()
    };
    let (old, new) = (rebuild(CARDS), rebuild(&CARDS.replace("Draws.", "Mills.")));
    assert_eq!(Changes::between(&old, &new).changed(), [3.into()]);
    assert_ne!(old.card(3).unwrap().fingerprint(), new.card(3).unwrap().fingerprint());
    let fewer = rebuild(&CARDS[CARDS.find("- { id: 2").unwrap()..]);
    assert_eq!(Changes::between(&old, &fewer).changed(), []);
}

#[test]
fn mistakes_in_faces_have_places() {
    let cases = [
        ("{ id: 1, layout: flip, faces: [{ name: a }] }", "a list of 2 to 8 faces", ":1:24"),
        (
            "{ id: 1, layout: flip, faces: [{ name: a }, { type: b }] }",
            "this face has no name",
            ":1:45",
        ),
        (
            "{ id: 1, layout: flip, faces: [{ name: a }, { name: b, id: 2 }] }",
            "belongs to the card",
            ":1:56",
        ),
        ("{ id: 1, name: a, layout: flip }", "needs two `faces`", ":1:1"),
    ];
    for (card, message, place) in cases {
        game(card).run(&["check"]).fails_with(&[message, place, "1 error"]);
    }
    let third = game("{ id: 1, layout: split, faces: [{ name: a }, { name: b }, { name: c }] }");
    third.run(&["check"]).ok().says(&["this face is not drawn", ":1:59"]);
}

#[test]
fn an_owned_card_keeps_its_side_and_its_modifications_with_its_database_gone() {
    let db = std::sync::Arc::new(game(CARDS).database("mtg"));
    let chain = Chain::from_iter([Modification::parse(&db, "rarity=mythic").unwrap()]);
    let modified = db.card(1).unwrap().modified(&chain).unwrap();
    let wanted = Renderer::new().render(&modified.card().sides().nth(1).unwrap(), 90).unwrap();

    let (cub, plain) = (db.owned_card(1).unwrap(), db.owned_card(2).unwrap());
    let bear = cub.side(1).unwrap().modified(&chain).unwrap();
    assert!(db.owned_card(9).is_none() && plain.face(0).is_none() && plain.side(1).is_none());
    drop(db);
    assert_eq!(bear.side(0).unwrap().card().name(), "Cub");
    assert_eq!(plain.side(0).unwrap().card().name(), "Plain");
    assert_eq!(cub.face(1).unwrap().card().get("rarity").unwrap().as_str(), Some("rare"));
    let got = std::thread::spawn(move || Renderer::new().render(&bear.card(), 90).unwrap());
    assert!(got.join().unwrap().pixels() == wanted.pixels());
}
