//! Edits of cards change just their values in the files, and can be undone.

use super::{CARD_FILE, Served};
use crate::support::{Sandbox, square};
use serde_json::{Value, json};

const GAME: &str = "\
fields:
  kind: { type: enum, values: [bird, place], required: true }
  span: { type: integer, min: 1, max: 300, required: 'kind:bird', forbidden: 'kind:place' }
  text: rich text
  art: art
";
const CARDS: &str = "\
# The marsh.
- id: 1
  name: \"Heron\" # tall
  kind: bird
  span: &wide 170
  text: |
    Wades.

- { id: 2, name: Crane, kind: bird, span: *wide, text: 'Follows [[Heron]].' }

- id: 3
  kind: place
  faces: [{ name: Egg }, { name: Nest }]
";
const FRENCH: &str = "cards-src/mini/lang/fr/cards.yaml";

fn marsh() -> Served {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", format!("sides: true\n{GAME}"));
    sandbox.write("cards-src/mini/lang/fr/game.yaml", "title: Marais\n");
    sandbox.write(CARD_FILE, CARDS);
    Served::of(sandbox)
}

fn set(id: u32, field: &str, was: impl Into<Value>, to: impl Into<Value>) -> Value {
    json!({ "do": "value", "id": id, "field": field, "was": was.into(), "to": to.into() })
}

#[test]
fn a_value_keeps_its_style_and_its_comment_and_is_undone() {
    let served = marsh();
    let changes =
        [set(1, "text", "Wades.", "Stands.\nWaits."), set(2, "name", "Crane", "Crane, grey")];
    served.edit(json!({ "changes": changes })).json(200);
    let wanted = CARDS.replace("Wades.", "Stands.\n    Waits.").replace("Crane", "\"Crane, grey\"");
    assert_eq!(served.sandbox.text(CARD_FILE), wanted);
    served.game_once(|game| game["undo"] == "2 changes");

    served.put("undo", "").json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS);
    served.put("redo", "").json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), wanted);
}

#[test]
fn undo_asks_before_it_takes_lines_that_an_editor_added_to_the_same_value() {
    let served = marsh();
    let overwrite = || served.send_from(&served.host, "PUT /api/undo?game=mini&overwrite=1", "");
    served.change(json!({ "do": "new" })).json(200);
    served.sandbox.replace(CARD_FILE, served.sandbox.text(CARD_FILE) + "  text: Mine.\n");
    assert_eq!(served.put("undo", "").json(409)["overwritten"], true);
    overwrite().json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS);

    served.change(set(1, "text", "Wades.", "One\nTwo")).json(200);
    served.sandbox.edit(CARD_FILE, "    Two\n", "    Two\n    Three\n");
    assert_eq!(served.put("undo", "").json(409)["overwritten"], true);

    // A card that is added right after the new one is no part of it.
    served.sandbox.replace(CARD_FILE, CARDS);
    served.change(json!({ "do": "new" })).json(200);
    let pool = "- { id: 9, name: Pool, kind: place }\n";
    served.sandbox.replace(CARD_FILE, served.sandbox.text(CARD_FILE) + pool);
    served.put("undo", "").json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), format!("{CARDS}{pool}"));
}

#[test]
fn undo_keeps_a_dropped_picture_that_another_card_has_taken() {
    let served = marsh();
    let edit = json!({ "changes": [set(1, "art", Value::Null, json!([""]))] }).to_string();
    let edit = String::from_iter(edit.bytes().map(|byte| format!("%{byte:02x}")));
    let request = format!("PUT /api/upload?game=mini&name=reed.svg&edit={edit}");
    served.send_from(&served.host, &request, &square("teal")).json(200);
    served.sandbox.edit(CARD_FILE, "name: Crane,", "name: Crane, art: Reed.svg,");
    served.put("undo", "").json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS.replace("Crane,", "Crane, art: Reed.svg,"));
    assert_eq!(served.sandbox.list("assets-src/mini/art"), ["reed.svg"]);

    // This name is only the end of the other.
    served.send_from(&served.host, &request.replace("reed", "eed"), &square("red")).json(200);
    served.put("undo", "").json(200);
    assert_eq!(served.sandbox.list("assets-src/mini/art"), ["reed.svg"]);
}

#[test]
fn a_trimmed_block_stays_one_and_each_copy_has_a_name_of_its_own() {
    let served = marsh();
    served.sandbox.replace(CARD_FILE, CARDS.replace("text: |", "text: |-"));
    served.change(set(1, "text", "Wades.", "Waits.")).json(200);
    for _ in 0..2 {
        served.change(json!({ "do": "duplicate", "id": 2 })).json(200);
    }
    let text = served.sandbox.text(CARD_FILE);
    let wanted = ["text: |-\n    Waits.\n", "name: Crane copy,", "name: Crane copy 2,"];
    assert!(wanted.iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn a_bad_value_gets_the_compilers_message_and_is_not_written() {
    let served = marsh();
    let refusal = served.change(set(2, "span", "170", "900")).json(400);
    let problem = &refusal["problems"][0];
    assert_eq!((&problem["field"], &problem["card"]), (&json!("span"), &json!(2)));
    assert!(problem["message"].as_str().unwrap().contains("900"), "{problem}");
    served.change(set(2, "kind", "bird", "place")).json(400);
    served.change(set(2, "id", "2", "7")).json(409);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS);

    let together = [set(2, "kind", "bird", "place"), set(2, "span", "170", Value::Null)];
    served.edit(json!({ "changes": together })).json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS.replace("bird, span: *wide", "place"));
}

#[test]
fn an_error_in_another_card_does_not_stop_an_edit() {
    let served = marsh();
    served.sandbox.replace("cards-src/mini/more.yaml", "- { id: 9, name: Dodo, kind: fish }\n");
    served.change(set(1, "text", "Wades.", "Waits.")).json(200);
    served.change(set(9, "kind", "fish", "place")).json(200);
    served.game_once(|game| game["built"]["count"] == 4);
}

#[test]
fn a_preview_is_the_picture_that_a_save_gives_and_writes_nothing() {
    let served = marsh();
    let picture =
        |more: &str| served.get(&format!("/api/picture?game=mini&id=2&width=200{more}")).picture();
    let (before, change) = (picture(""), set(2, "text", "Follows [[Heron]].", "Après [[Heron]]."));
    let body = json!({ "changes": [change], "cards": [2] }).to_string();
    let preview = served.send_from(&served.host, "POST /api/preview?game=mini", &body).json(200);
    let previewed = picture(&format!("&preview={}", preview["preview"]));
    assert!(previewed != before && picture("") == before);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS);

    served.change(change).json(200);
    served.game_once(|game| game["edit"]["id"] == 2);
    assert!(picture("") == previewed);
}

#[test]
fn an_editors_change_is_kept_unless_it_is_to_the_same_value() {
    let served = marsh();
    served.sandbox.edit(CARD_FILE, "name: Crane", "name: Stork");
    served.change(set(2, "text", "Follows [[Heron]].", "Clatters.")).json(200);
    let conflict = served.change(set(2, "name", "Crane", "Ibis")).json(409);
    assert_eq!(conflict["conflict"], json!({ "change": 0, "theirs": "Stork" }));

    // The value that is undone is on the same line as the editor's.
    served.sandbox.edit(CARD_FILE, "name: Stork", "name: Egret");
    served.put("undo", "").json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS.replace("Crane", "Egret"));

    served.sandbox.edit(CARD_FILE, "Follows", "Trails");
    assert_eq!(served.put("redo", "").json(409)["overwritten"], true);
    served.send_from(&served.host, "PUT /api/redo?game=mini&overwrite=1", "").json(200);
    let wanted = CARDS.replace("Crane", "Egret").replace("Follows [[Heron]].", "Clatters.");
    assert_eq!(served.sandbox.text(CARD_FILE), wanted);
}

#[test]
fn an_edit_through_an_alias_says_what_else_it_changes() {
    let served = marsh();
    let edit = |aliases| {
        served.edit(json!({ "changes": [set(1, "span", "170", "180")], "aliases": aliases }))
    };
    assert_eq!(edit("ask").json(409)["shared"], json!(["Crane › span"]));
    edit("follow").json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS.replace("170", "180"));
    served.put("undo", "").json(200);
    edit("keep").json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS.replace("170", "180").replace("*wide", "170"));
}

#[test]
fn the_cards_that_mention_a_renamed_one_follow_it() {
    let served = marsh();
    served.change(set(1, "name", "Heron", "Bittern")).json(200);
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS.replace("Heron", "Bittern"));
    let refusal = served.change(json!({ "do": "delete", "id": 1 })).json(400);
    assert_eq!(refusal["problems"][0]["card"], 2);
    let changes =
        [json!({ "do": "delete", "id": 1 }), set(2, "text", "Follows [[Bittern]].", Value::Null)];
    served.edit(json!({ "changes": changes })).json(200);
    assert!(
        served.sandbox.text(CARD_FILE).contains("- { id: 2, name: Crane, kind: bird, span: 170 }")
    );
}

#[test]
fn following_edits_finds_the_renamed_card_and_not_one_that_mentions_it() {
    let served = marsh();
    served.sandbox.replace(CARD_FILE, CARDS.replace("Wades.", "Fears [[#2]]."));
    served.game_once(|game| game["edit"]["id"] == 1);
    served
        .sandbox
        .replace(CARD_FILE, CARDS.replace("Wades.", "Fears [[#2]].").replace("Crane", "Stork"));
    served.game_once(|game| game["edit"]["id"] == 2);
}

#[test]
fn cards_are_added_copied_and_deleted_with_their_translations() {
    let served = marsh();
    let new = served.change(json!({ "do": "new", "after": 1 })).json(200)["card"].clone();
    let copy = served.change(json!({ "do": "duplicate", "id": 3 })).json(200)["card"].clone();
    let text = served.sandbox.text(CARD_FILE);
    let added =
        format!("Wades.\n\n- id: {new}\n  name: New card\n  kind: bird\n  span: 1\n\n- {{ id: 2");
    assert!(text.contains(&added) && text.contains("{ name: Nest copy }"), "{text}");

    let mut on_face = set(3, "name", Value::Null, "Nid");
    on_face["face"] = json!(1);
    let changes = [on_face, set(2, "name", Value::Null, "Grue"), set(2, "span", "170", "200")];
    served.edit(json!({ "changes": changes, "language": "fr" })).json(200);
    let french = served.get("/api/written?game=mini&lang=fr&id=2&id=3").json(200);
    assert_eq!(french[0]["rows"][0]["name"], json!({ "written": "Grue", "value": "Crane" }));
    assert_eq!(french[1]["rows"][2]["name"]["written"], "Nid");
    assert!(served.sandbox.text(CARD_FILE).contains("span: 200"));

    served.change(set(2, "name", "Crane", "Stork")).json(200);
    let is_stale =
        || served.get("/api/written?game=mini&lang=fr&id=2").json(200)[0]["isStale"].clone();
    assert_eq!(is_stale(), true);
    served.edit(json!({ "changes": [{ "do": "confirm", "id": 2 }], "language": "fr" })).json(200);
    assert_eq!(is_stale(), false);

    for id in [new, copy, json!(2)] {
        served.change(json!({ "do": "delete", "id": id })).json(200);
    }
    let without_crane = CARDS.lines().filter(|line| !line.contains("Crane")).collect::<Vec<_>>();
    assert_eq!(
        served.sandbox.text(CARD_FILE),
        without_crane.join("\n").replace("\n\n\n", "\n\n") + "\n"
    );
    assert!(!served.sandbox.text(FRENCH).contains("Grue"));
    (0..8).for_each(|_| _ = served.put("undo", "").json(200));
    assert_eq!(served.sandbox.text(CARD_FILE), CARDS);
    assert!(!served.sandbox.path(FRENCH).exists());
}

#[test]
fn each_built_in_game_takes_a_first_card() {
    for game in ["starter", "mtg", "ygo"] {
        let sandbox = if game == "ygo" { Sandbox::ygo() } else { Sandbox::empty() };
        sandbox.run(&["init", game, "--empty"]).ok();
        let served = Served::of(sandbox);
        let body = json!({ "changes": [{ "do": "new" }] }).to_string();
        served.send_from(&served.host, &format!("PUT /api/edit?game={game}"), &body).json(200);
        served.game_once(|game| game["built"]["count"] == 1);
    }
}

#[test]
fn a_picture_is_checked_named_safely_and_taken_away_by_undo() {
    let served = marsh();
    served.sandbox.write("assets-src/mini/art/dawn.svg", square("navy"));
    let upload = |name: &str, bytes: &str| {
        let edit = json!({ "changes": [set(1, "art", Value::Null, [""])] }).to_string();
        let edit = String::from_iter(edit.bytes().map(|byte| format!("%{byte:02x}")));
        served.send_from(
            &served.host,
            &format!("PUT /api/upload?game=mini&name={name}&edit={edit}"),
            bytes,
        )
    };
    upload("a.png", "not a picture").json(409);
    upload("a.svg", "<svg><g></svg>").json(400);
    assert_eq!(served.sandbox.list("assets-src/mini/art"), ["dawn.svg"]);

    upload("..%2F..%2FDawn.exe", &square("gold")).json(200);
    assert_eq!(served.sandbox.list("assets-src/mini/art"), ["dawn-2.svg", "dawn.svg"]);
    assert!(served.sandbox.text(CARD_FILE).contains("    Wades.\n  art: dawn-2.svg\n"));
    let crop = json!({ "do": "crop", "picture": "dawn-2.svg", "was": {}, "to": { "focus": ["0.4", "0.5"], "zoom": "2" } });
    served.change(crop).json(200);
    assert_eq!(
        served.sandbox.text("assets-src/mini/crops.yaml"),
        "dawn-2.svg: { focus: [0.4, 0.5], zoom: 2 }\n"
    );

    (0..2).for_each(|_| _ = served.put("undo", "").json(200));
    assert_eq!(served.sandbox.list("assets-src/mini"), ["art", "layout.yaml"]);
    assert_eq!(served.sandbox.list("assets-src/mini/art"), ["dawn.svg"]);
}
