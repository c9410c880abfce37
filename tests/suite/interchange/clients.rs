//! Exports for Tabletop Simulator, Cockatrice and EDOPro.

use crate::support::{Sandbox, shared, square};
use cardpress_runtime::{Card, Database};
use rusqlite::types::Value as Cell;
use rusqlite::{Connection, OpenFlags};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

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
    let [before, after] = [from, &to].map(|project| values(&project.database(game), fields));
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
        assert!(pictures.iter().any(|picture| picture == name), "{name} is not in {pictures:?}");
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
fn a_cockatrice_set_marks_what_enters_tapped_and_names_no_picture_after_a_device() {
    let sandbox = sample("mtg", &["--empty"]);
    let cards = "\
- { id: 1, name: Con, set: ODD, type: Land, text: Con enters the battlefield tapped. }
- { id: 2, name: Bog, type: Land, text: This land enters tapped. }
- { id: 3, name: Fen, type: Land, text: Fen enters tapped unless you control a Bog. }
- { id: 4, name: Fog, type: Enchantment, text: Each other land enters tapped. }
";
    sandbox.write("cards-src/mtg/cards.yaml", cards);
    sandbox.run(&["export", "cockatrice", "mtg", "--out", "out/set.xml"]).ok();
    assert_eq!(sandbox.list("out/pics/CUSTOM"), ["Bog.png", "Fen.png", "Fog.png", "ODD-Con.png"]);
    // Cockatrice's schema has `cipt` just after `tablerow`.
    let xml = sandbox.text("out/set.xml");
    let is_tapped = |card: &str| card.contains("</tablerow>\n      <cipt>1</cipt>\n");
    assert_eq!(
        Vec::from_iter(xml.split("<card>").skip(1).map(is_tapped)),
        [true, true, false, false]
    );
}

/// What only EDOPro needs of each row of a `.cdb`: its id, alias, archetypes and prompts.
fn edopro_rows(path: &Path) -> Vec<Vec<Cell>> {
    let prompts = String::from_iter((1..=16).map(|n| format!(", trim(coalesce(str{n}, ''))")));
    let query =
        format!("SELECT id, alias, setcode{prompts} FROM datas JOIN texts USING (id) ORDER BY id");
    let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
    let mut statement = database.prepare(&query).unwrap();
    let rows = statement.query_map([], |row| (0..19).map(|column| row.get(column)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

/// Writes `in.cdb`: a card with two more artworks, four archetypes and two prompts, and a plain one.
fn write_cdb(sandbox: &Sandbox) {
    let prompts = String::from_iter((1..=16).map(|n| format!(", str{n}")));
    let tables = format!(
        "CREATE TABLE datas (id, alias, setcode, type, atk, def, level, race, attribute);
        CREATE TABLE texts (id, name, desc{prompts});
        INSERT INTO datas VALUES
            (19, 20, 0xa056000310dd0002, 0x11, 0, 0, 1, 1, 1),
            (20, 0, 0xa056000310dd0002, 0x11, 0, 0, 1, 1, 1),
            (23, 20, 0xa056000310dd0002, 0x11, 0, 0, 1, 1, 1),
            (40, 0, 0, 0x2, 0, 0, 0, 0, 0);
        INSERT INTO texts (id, name, str1, str3) VALUES
            (19, 'Moth', 'Draw', 'Choose: 1, or 2'),
            (20, 'Moth', 'Draw', 'Choose: 1, or 2'),
            (23, 'Moth', 'Draw', 'Choose: 1, or 2'),
            (40, 'Web', '', '');"
    );
    Connection::open(sandbox.path("in.cdb")).unwrap().execute_batch(&tables).unwrap();
}

#[test]
fn a_cdb_keeps_its_alternate_ids_archetypes_and_prompts_through_a_project() {
    let sandbox = sample("ygo", &["--empty"]);
    write_cdb(&sandbox);
    sandbox.run(&["import", "ygo", "in.cdb"]).ok();
    sandbox.run(&["export", "cdb", "ygo", "--out", "out/set.cdb"]).ok();
    assert_eq!(edopro_rows(&sandbox.path("out/set.cdb")), edopro_rows(&sandbox.path("in.cdb")));
    assert_eq!(sandbox.list("out/pics"), ["19.jpg", "20.jpg", "23.jpg", "40.jpg"]);

    let ids = "#main\n19\n23\n#extra\n!side\n";
    sandbox.write("a.ydk", ids);
    let convert = |to| sandbox.run(&["deck", "convert", "ygo", "a.ydk", "--to", to]).ok();
    assert_eq!(convert("deck").out, "[main]\n1 20/1 Moth\n1 20/2 Moth\n");
    assert!(convert("ydk").out.ends_with(ids));
}

#[test]
fn a_second_artwork_has_one_id_in_a_ydk_and_in_a_cdb() {
    let sandbox = sample("ygo", &["--empty"]);
    sandbox.write("assets-src/ygo/art/day.svg", square("lime"));
    sandbox.write("assets-src/ygo/art/night.svg", square("blue"));
    sandbox.write(
        "cards-src/ygo/a.yaml",
        "- { id: 20, name: Web, frame: trap, art: [day.svg, night.svg] }",
    );
    sandbox.write("a.deck", "[main]\n1 20/1\n");
    let ydk = sandbox.run(&["deck", "convert", "ygo", "a.deck", "--to", "ydk"]).ok().out;
    assert!(ydk.contains("#main\n21\n"), "{ydk}");
    sandbox.run(&["export", "cdb", "ygo", "--out", "out/set.cdb"]).ok();
    let rows = edopro_rows(&sandbox.path("out/set.cdb"));
    let ids = Vec::from_iter(rows.iter().map(|row| &row[..2]));
    assert_eq!(ids, [[20, 0].map(Cell::Integer), [21, 20].map(Cell::Integer)]);
    let middle = |id: u32| {
        let picture = image::open(sandbox.path(&format!("out/pics/{id}.jpg"))).unwrap();
        picture.into_rgb8()[(20, 20)].0.map(|value| value > 127)
    };
    assert_eq!([middle(20), middle(21)], [[false, true, false], [false, false, true]]);
}

#[test]
fn a_game_with_no_fields_for_small_print_is_imported_into_and_exported() {
    let sandbox = sample("ygo", &["--empty"]);
    for field in ["set_code", "edition", "copyright"] {
        sandbox.run(&["rename", "ygo", field, &format!("my_{field}")]).ok();
    }
    write_cdb(&sandbox);
    sandbox.run(&["import", "ygo", "in.cdb", "--deny-warnings"]).ok();
    sandbox.run(&["export", "cdb", "ygo", "--out", "out/set.cdb", "--deny-warnings"]).ok();
    assert!(sandbox.list("out/pics").contains(&"20.jpg".to_owned()));
}

#[test]
fn a_cdb_is_imported_into_a_game_that_lacks_the_fields_for_edopro() {
    let sandbox = sample("ygo", &["--empty"]);
    let game = "cards-src/ygo/game.yaml";
    sandbox.edit(game, "  alternate_ids:", "  other_ids:");
    sandbox.edit(game, "  prompts:", "  notes:");
    sandbox.edit(game, "  archetypes:\n    type: list", "  archetypes:\n    type: text");
    sandbox
        .write("cards-src/ygo/a.yaml", "- { id: 40, name: Web, frame: spell, archetypes: Bugs }");
    write_cdb(&sandbox);
    sandbox.run(&["import", "ygo", "in.cdb", "--deny-warnings"]).ok();
    let cards = values(&sandbox.database("ygo"), "id archetypes");
    assert_eq!([&cards["Moth"][0], &cards["Web"][0]], ["id: 20", "id: 40, archetypes: Bugs"]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_cdb_keeps_its_archetypes_and_prompts_and_finds_alternate_artworks() {
    let (sandbox, path) =
        (sample("ygo", &["--empty"]), shared("corpus/designers/cdb/behemoth.cdb"));
    sandbox.run(&["import", "ygo", path.to_str().unwrap()]).ok();
    sandbox.run(&["export", "cdb", "ygo", "--out", "out/set.cdb"]).ok();
    assert_eq!(edopro_rows(&sandbox.path("out/set.cdb")), edopro_rows(&path));

    let [cdb, ydk] = ["corpus/ygo/cdb/cards-2020.cdb", "cases/decks/other-artwork.ydk"].map(shared);
    sandbox.run(&["import", "ygo", cdb.to_str().unwrap()]).ok();
    let deck = sandbox.run(&["deck", "convert", "ygo", ydk.to_str().unwrap(), "--to", "deck"]).ok();
    assert!(deck.out.contains("1 89631139/1 ") && deck.out.contains("1 46986414/1 "), "{deck:?}");
}

#[test]
fn a_client_names_the_fields_that_a_game_lacks() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/cards.yaml", "- { id: 1, name: Moth }\n");
    for (format, field) in [("cockatrice", "`cost`"), ("cdb", "`atk`")] {
        sandbox.run(&["export", format, "mini", "--out", "out"]).fails_with(&[field, "export tts"]);
    }
}
