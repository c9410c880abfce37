//! Exports for Tabletop Simulator, Cockatrice and EDOPro.

use crate::support::Sandbox;
use cardpress_runtime::{Card, Database};
use serde_json::Value;
use std::collections::BTreeMap;

const NAMES: [&str; 6] =
    ["=SUM(A1)", "+1 Mace", "-2 Curse", "@home", "<script>Rock & Roll", "\"Ach\"; it's [b]old"];
const BLANK: &str =
    "size: [40, 56]\nmax_width: 40\nelements:\n  - { name: ground, fill: '#ff0000' }\n";

/// A sample game with a layout that is quick to draw.
fn sample(game: &str, flags: &[&str]) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.run(&[&["init", game], flags].concat()).ok();
    let elements = "  - { name: art, art: cover, box: [5, 5, 30, 30] }\n";
    sandbox.write(&format!("assets-src/{game}/layout.yaml"), format!("{BLANK}{elements}"));
    sandbox
}

fn odd_cards(fields: &str) -> String {
    let card = |(name, id)| format!("- {{ id: {id}, name: {name:?}, text: {name:?}, {fields} }}\n");
    Vec::from_iter(NAMES.iter().zip(1..).map(card)).concat()
}

fn saved_object(sandbox: &Sandbox) -> Value {
    let name = sandbox.list("out").into_iter().find(|name| name.ends_with(".json")).unwrap();
    let saved: Value = serde_json::from_slice(&sandbox.read(&format!("out/{name}"))).unwrap();
    saved["ObjectStates"][0].clone()
}

/// These fields of each card and of its faces, by the card's name.
fn values(db: &Database, fields: &str) -> BTreeMap<String, Vec<String>> {
    let of_part = |part: Card<'_>| {
        let value = |field| part.get(field).map(|value| format!("{field}: {value}"));
        let text = Vec::from_iter(fields.split(' ').filter_map(value)).join(", ");
        ["<i>", "</i>", "<b>", "</b>"].iter().fold(text, |text, tag| text.replace(tag, ""))
    };
    let parts = |card: Card<'_>| [card].into_iter().chain(card.faces()).map(of_part).collect();
    db.cards().map(|card| (card.name().to_owned(), parts(card))).collect()
}

fn assert_imports_back(from: &Sandbox, game: &str, file: &str, fields: &str) {
    let to = sample(game, &["--empty"]);
    to.run(&["import", game, from.path(file).to_str().unwrap()]).ok();
    let [before, after] = [from, &to].map(|own| values(&own.database(game), fields));
    assert!(before.len() > 20 && NAMES.iter().all(|&name| before.contains_key(name)));
    assert_eq!(Vec::from_iter(before.keys()), Vec::from_iter(after.keys()));
    before.iter().for_each(|(name, parts)| assert_eq!(parts, &after[name], "{name}"));
}

#[test]
fn a_tabletop_deck_of_any_size_has_no_gaps_and_no_card_as_its_hidden_face() {
    for (count, sheets) in [(1, 1), (69, 1), (70, 2), (71, 2), (200, 3)] {
        let sandbox = Sandbox::mini();
        sandbox.write("assets-src/mini/layout.yaml", BLANK);
        let cards = (1..=count).map(|id| format!("- {{ id: {id}, name: Moth {id} }}\n"));
        sandbox.write("cards-src/mini/cards.yaml", Vec::from_iter(cards).concat());
        sandbox.run(&["export", "tts", "mini", "--out", "out"]).ok();
        let object = saved_object(&sandbox);
        assert_eq!(object["Name"], if count == 1 { "Card" } else { "DeckCustom" });
        assert_eq!(object["CustomDeck"].as_object().unwrap().len(), sheets);
        let cards = object["ContainedObjects"].as_array().cloned().unwrap_or(vec![object.clone()]);
        let ids = Vec::from_iter(cards.iter().map(|card| card["CardID"].as_u64().unwrap() as u32));
        assert!(ids.len() == count && ids.is_sorted_by(|a, b| a < b));
        for (key, sheet) in object["CustomDeck"].as_object().unwrap() {
            let [columns, rows] =
                ["NumWidth", "NumHeight"].map(|n| sheet[n].as_u64().unwrap() as u32);
            let url = sheet["FaceURL"].as_str().unwrap();
            assert!(url.starts_with("file:///") && columns <= 10 && rows <= 7);
            let path = sandbox.path("out").join(url.rsplit('/').next().unwrap());
            let picture = image::open(path).unwrap().to_rgb8();
            assert_eq!(picture.dimensions(), (columns * 40, rows * 56));
            let is_face = |cell: u32, [x, y]: [u32; 2]| {
                let [red, green, _] = picture[(cell % columns * 40 + x, cell / columns * 56 + y)].0;
                red > 240 && green < 16
            };
            for id in ids.iter().filter(|id| (*id / 100).to_string() == *key) {
                assert!(is_face(id % 100, [0, 0]) && is_face(id % 100, [39, 55]), "{id}");
            }
            assert!(!is_face(columns * rows - 1, [20, 28]));
        }
    }
}

#[test]
fn a_tabletop_deck_has_its_address_and_no_bbcode() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/cards.yaml", odd_cards(""));
    let export =
        |more: &[&str]| sandbox.run(&[&["export", "tts", "mini", "--out", "out"], more].concat());
    export(&["--base-url", "example.com"]).fails_with(&["not the address of a web folder"]);
    export(&["--base-url", "https://example.com/cards/"]).ok();
    let object = saved_object(&sandbox);
    let url = object["CustomDeck"]["1"]["FaceURL"].as_str().unwrap();
    assert!(sandbox.path(&url.replace("https://example.com/cards", "out")).exists());
    for (card, name) in object["ContainedObjects"].as_array().unwrap().iter().zip(NAMES) {
        let wanted = name.replace("[b]", "[\u{200b}b]");
        assert_eq!([&card["Nickname"], &card["Description"]], [wanted.as_str(); 2]);
    }
}

#[test]
fn each_corner_of_a_tabletop_card_is_filled_with_the_frame_beside_it() {
    let sandbox = Sandbox::mini();
    let frame = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 280"><rect width="200" height="200" rx="12" fill="red"/><rect y="140" width="200" height="140" rx="12" fill="blue"/></svg>"#;
    sandbox.write("assets-src/mini/frame.svg", frame);
    let layout = "size: [200, 280]\nmax_width: 200\nelements: [{ name: frame, image: frame.svg }]";
    sandbox.write("assets-src/mini/layout.yaml", layout);
    sandbox.write("cards-src/mini/cards.yaml", "- { id: 1, name: Moth }");
    sandbox.run(&["export", "tts", "mini", "--out", "out"]).ok();
    let name = sandbox.list("out").into_iter().find(|name| name.starts_with("faces")).unwrap();
    let sheet = image::open(sandbox.path("out").join(name)).unwrap().into_rgb8();
    let corners = [(0, 0), (199, 279)].map(|place| sheet[place].0.map(|value| value > 127));
    assert_eq!(corners, [[true, false, false], [false, false, true]]);
}

#[test]
fn a_second_face_is_a_unique_back_that_is_not_the_hidden_face() {
    let sandbox = sample("mtg", &[]);
    sandbox.run(&["export", "tts", "mtg", "--out", "out"]).ok();
    let (object, db) = (saved_object(&sandbox), sandbox.database("mtg"));
    for card in object["ContainedObjects"].as_array().unwrap() {
        let sides = db.named(card["Nickname"].as_str().unwrap()).next().unwrap().sides().len();
        let sheet = &object["CustomDeck"][(card["CardID"].as_u64().unwrap() / 100).to_string()];
        assert_eq!([&sheet["UniqueBack"], &sheet["BackIsHidden"]], [sides == 2, sides == 1]);
    }
}

#[test]
fn a_cockatrice_set_imports_back_to_the_same_cards() {
    let sandbox = sample("mtg", &[]);
    sandbox.write("cards-src/mtg/odd.yaml", odd_cards("type: Instant, cost: 2R, set: ODD"));
    sandbox.run(&["export", "cockatrice", "mtg", "--out", "out"]).ok();
    let pictures = sandbox.list("out/pics/CUSTOM");
    for name in ["TinderTallow.png", "The Stubble King.png", "scriptRock & Roll.png"] {
        assert!(pictures.iter().any(|own| own == name), "{name} is not in {pictures:?}");
    }
    let fields = "layout cost type text power toughness loyalty defense rarity token set number \
        color identity mana_value";
    assert_imports_back(&sandbox, "mtg", "out/customsets/five-colours.xml", fields);

    sandbox.write("cards-src/mtg/twin.yaml", "- { id: 9, name: '@home?', type: Land }\n");
    let run = sandbox.run(&["export", "cockatrice", "mtg", "--out", "one/set.xml"]);
    run.ok().says(&["\"@home?\" (9) is left out"]);
    assert_eq!(sandbox.list("one"), ["pics", "set.xml"]);
}

#[test]
fn an_edopro_set_imports_back_to_the_same_cards() {
    let sandbox = sample("ygo", &[]);
    sandbox.write("cards-src/ygo/odd.yaml", odd_cards("frame: spell"));
    sandbox.run(&["export", "cdb", "ygo", "--out", "out"]).ok();
    assert!(sandbox.path("out/pics/1.jpg").exists());
    let fields = "id frame attribute level rank arrows link scale right_scale race abilities atk \
        def property text pendulum_text alias";
    assert_imports_back(&sandbox, "ygo", "out/expansions/classic-duel.cdb", fields);

    sandbox.write("cards-src/ygo/big.yaml", "- { id: 3000000000, name: Big, frame: trap }\n");
    let run = sandbox.run(&["export", "cdb", "ygo", "--out", "one/set.cdb"]);
    run.ok().says(&["EDOPro cannot hold the id 3000000000"]);
    assert_eq!(sandbox.list("one"), ["pics", "set.cdb"]);
}

#[test]
fn a_client_names_the_fields_that_a_game_lacks() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/cards.yaml", "- { id: 1, name: Moth }\n");
    for (format, field) in [("cockatrice", "`cost`"), ("cdb", "`atk`")] {
        sandbox.run(&["export", format, "mini", "--out", "out"]).fails_with(&[field, "export tts"]);
    }
}
