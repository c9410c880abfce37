//! An edit of the layout goes to the case or the style that gave the value.

use super::{CARD_FILE, Served};
use crate::support::Sandbox;
use serde_json::{Value, json};

const FILE: &str = "assets-src/mini/layout.yaml";
const LAYOUT: &str = "\
size: [200, 280]
max_width: 200
styles:
  body: { size: 12, color: navy } # for all words
elements:
  # The paper.
  - { name: ground, fill: white, stroke: gray }
  - name: title
    text: '${name}'
    style: body
    fit: shrink
    box: [10, 10, 80, 24]
    cases:
      - { when: 'has:text', box: [10.0, 40, 80, 24] } # lower
  - &note { name: note, text: '${text}', style: body, box: [10, 150, 180, 120] }
card_styles:
  bare: { elements: [*note] }
";
const CARDS: &str = "\
- { id: 1, name: Heron, text: Wades. }
- { id: 2, name: Black-crowned Night Heron }
- { id: 3, name: Swift }
";

fn served() -> Served {
    let sandbox = Sandbox::mini();
    sandbox.write(FILE, LAYOUT);
    sandbox.write(CARD_FILE, CARDS);
    Served::of(sandbox)
}

fn element(served: &Served, params: &str, name: &str) -> Value {
    let outline = served.get(&format!("/api/outline?game=mini&{params}")).json(200);
    outline["elements"]
        .as_array()
        .unwrap()
        .iter()
        .find(|element| element["name"] == name)
        .unwrap()
        .clone()
}

/// The map that gives an element a value.
fn source(element: &Value, name: &str) -> Value {
    Some(&element["properties"][name]["from"])
        .filter(|from| from.is_object())
        .unwrap_or(&element["here"])
        .clone()
}

fn set(element: &Value, name: &str, to: Value) -> Value {
    let (at, was) = (&source(element, name)["at"], &element["properties"][name]["value"]);
    json!({ "do": "property", "at": at, "name": name, "to": to, "was": was })
}

#[test]
fn each_value_says_where_it_comes_from_and_how_many_cards_have_it() {
    let served = served();
    let title = element(&served, "id=1", "title");
    let sources = ["box", "text", "color"].map(|name| source(&title, name));
    assert_eq!(
        sources.clone().map(|one| one["source"].clone()),
        ["the case `has:text`", "this element", "the style `body`"]
    );
    let body =
        json!({ "uses": sources.map(|one| one["uses"].clone()), "texts": title["whole"]["uses"] });
    let reach =
        served.send_from(&served.host, "POST /api/reach?game=mini", &body.to_string()).json(200);
    assert_eq!(reach["counts"], json!([1, 3, 3]));
    assert_eq!(reach["fits"][0]["id"], 2);
    assert!(
        reach["fits"][0]["scale"].as_f64() < Some(0.9) && reach["fits"][1]["scale"] == 1.0,
        "{reach}"
    );
}

#[test]
fn values_are_changed_where_they_are_written_even_after_an_editor_moves_them() {
    let served = served();
    let (title, ground) = (element(&served, "id=1", "title"), element(&served, "id=1", "ground"));
    let moved = LAYOUT.replace("  # The paper.", "  - { fill: red }\n  # The paper.");
    served.sandbox.replace(FILE, &moved);
    let changes = [
        set(&title, "box", json!(["10", "44.5", "80", "24"])),
        set(&title, "color", json!("#800")),
        set(&title, "rotate", json!("-5")),
        set(&ground, "stroke.width", json!("3")),
    ];
    served.edit(json!({ "changes": changes })).json(200);
    let wanted = moved
        .replace("[10.0, 40, 80, 24] }", "[10.0, 44.5, 80, 24], rotate: -5 }")
        .replace("navy", "\"#800\"")
        .replace("stroke: gray", "stroke: { color: gray, width: 3 }");
    assert_eq!(served.sandbox.text(FILE), wanted);
    served.change(set(&title, "size", json!("huge"))).json(400);
    served.change(set(&title, "color", json!("red"))).json(409);
    assert_eq!(served.sandbox.text(FILE), wanted);
}

#[test]
fn an_element_that_is_an_alias_changes_alone_and_its_anchor_asks() {
    let served = served();
    let narrower = json!(["10", "150", "90", "120"]);
    let shared =
        served.change(set(&element(&served, "id=1", "note"), "box", narrower.clone())).json(409);
    assert_eq!(shared["shared"], json!(["card_styles › bare › elements › note › box"]));
    served.change(set(&element(&served, "id=1&style=bare", "note"), "box", narrower)).json(200);
    assert_eq!(element(&served, "id=1", "note")["box"][2], 180.0);
    assert_eq!(element(&served, "id=1&style=bare", "note")["box"][2], 90.0);
}

#[test]
fn an_element_inside_a_merged_map_is_edited_where_it_is_written() {
    let panel = "  - box: [0, 0, 90, 90]\n    <<: &panel\n      column:\n        - { name: line, text: a, size: 9 }\n";
    let layout =
        format!("size: [200, 280]\nelements:\n{panel}  - {{ <<: *panel, box: [99, 0, 90, 90] }}\n");
    let sandbox = Sandbox::mini();
    sandbox.write(FILE, &layout);
    sandbox.write(CARD_FILE, CARDS);
    let served = Served::of(sandbox);
    let change = set(&element(&served, "id=1", "line"), "size", json!("11"));
    let shared = served.change(change.clone()).json(409);
    assert_eq!(shared["shared"].as_array().unwrap().len(), 1, "{shared}");
    served.edit(json!({ "changes": [change], "aliases": "follow" })).json(200);
    assert_eq!(served.sandbox.text(FILE), layout.replace("size: 9", "size: 11"));
}

#[test]
fn elements_are_added_reordered_with_their_comments_and_removed() {
    let served = served();
    let ground = element(&served, "id=1", "ground");
    served.change(json!({ "do": "move", "at": ground["whole"]["at"], "forward": true })).json(200);
    let lines = "  # The paper.\n  - { name: ground, fill: white, stroke: gray }\n";
    let reordered = LAYOUT.replace(lines, "").replace("  - &note", &format!("{lines}  - &note"));
    assert_eq!(served.sandbox.text(FILE), reordered);

    let new = json!({ "kind": "shape", "box": ["1", "2", "30", "40"] });
    served.change(json!({ "do": "add", "list": ["elements"], "element": new })).json(200);
    let line = "  - { name: shape-1, fill: \"#e8553e\", box: [1, 2, 30, 40] }\n";
    assert_eq!(
        served.sandbox.text(FILE),
        reordered.replace("card_styles:", &format!("{line}card_styles:"))
    );

    let shape = element(&served, "id=1", "shape-1");
    let remove = |was: &Value| {
        served.change(json!({ "do": "remove", "at": shape["whole"]["at"], "was": was }))
    };
    remove(&ground["fingerprint"]).json(409);
    remove(&shape["fingerprint"]).json(200);
    assert_eq!(served.sandbox.text(FILE), reordered);
}
