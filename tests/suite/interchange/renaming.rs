//! `cardpress rename`, which gives a field another name wherever its game names it.

use crate::support::{Sandbox, files_in, prints, square, utf16};
use cardpress_runtime::Renderer;
use std::collections::BTreeMap;
use std::path::PathBuf;

const GAME: &str = "cards-src/mini/game.yaml";
const CARDS: &str = "cards-src/mini/cards.yaml";
const LAYOUT: &str = "assets-src/mini/layout.yaml";
const GLOSSARY: &str = "cards-src/mini/lang/fr/game.yaml";
const TRANSLATIONS: &str = "cards-src/mini/lang/fr/cards.yaml";

/// The bytes of every YAML file of a project.
fn sources(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let files =
        ["cards-src", "assets-src"].into_iter().flat_map(|top| files_in(&sandbox.path(top)));
    let yaml = files.filter(|path| path.extension() == Some("yaml".as_ref()));
    yaml.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

/// Every line of a project's YAML that is a comment.
fn comments(sandbox: &Sandbox) -> Vec<String> {
    let text = String::from_utf8(sources(sandbox).into_values().flatten().collect()).unwrap();
    text.lines().filter(|line| line.trim_start().starts_with('#')).map(String::from).collect()
}

fn pixels(sandbox: &Sandbox, game: &str) -> Vec<Vec<u8>> {
    let (database, mut renderer) = (sandbox.database(game), Renderer::new());
    database.cards().map(|card| renderer.render(&card, 120).unwrap().pixels().to_vec()).collect()
}

/// Renames some fields of a built-in game, and then gives each its name back.
fn there_and_back(sandbox: &Sandbox, game: &str, fields: &[&str]) {
    sandbox.run(&["init", game]).ok();
    // Real pictures are most of the time of a build.
    for name in sandbox.list(&format!("assets-src/{game}/art")) {
        sandbox.write(&format!("assets-src/{game}/art/{name}"), square("teal"));
    }
    let (bytes, remarks, drawn) = (sources(sandbox), comments(sandbox), pixels(sandbox, game));
    for field in fields {
        sandbox.run(&["rename", game, field, &format!("new_{field}"), "--deny-warnings"]).ok();
    }
    assert_eq!(comments(sandbox), remarks);
    assert!(pixels(sandbox, game) == drawn, "the cards look different");
    for field in fields {
        sandbox.run(&["rename", game, &format!("new_{field}"), field, "--deny-warnings"]).ok();
    }
    assert!(sources(sandbox) == bytes, "the files are not as they were");
}

/// A game with these fields and one card, whose layout prints `text`.
fn game(fields: &str, card: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write(GAME, format!("fields:\n{fields}"));
    sandbox.write(CARDS, format!("- id: 1\n  name: Heron\n{card}"));
    let layout = "size: [200, 280]\nmax_width: 200\nelements:\n";
    sandbox.write(LAYOUT, format!("{layout}  - {{ name: all, text: '{text}', size: 12 }}\n"));
    sandbox
}

/// Asserts that a rename fails with these words, and changes nothing.
#[track_caller]
fn refuses(sandbox: &Sandbox, field: &str, new: &str, wanted: &[&str]) {
    let before = sources(sandbox);
    sandbox.run(&["rename", "mini", field, new]).fails_with(wanted);
    assert!(sources(sandbox) == before, "a file has changed");
}

#[test]
fn every_field_of_starter_is_renamed_and_named_back() {
    let fields = ["kind", "realm", "cost", "might", "rarity", "text", "flavor", "art"];
    there_and_back(&Sandbox::empty(), "starter", &fields);
}

#[test]
fn fields_of_ygo_are_renamed_and_named_back() {
    there_and_back(&Sandbox::ygo(), "ygo", &["frame", "link", "arrows", "scale", "level"]);
}

#[test]
fn fields_of_mtg_are_renamed_and_named_back() {
    there_and_back(&Sandbox::empty(), "mtg", &["cost", "text", "color", "identity", "types"]);
}

/// In these files `@` stands where the field is named, and `cost` is only spelled like it.
const EVERY_PLACE: [(&str, &str); 5] = [
    (
        GAME,
        r#"# The cost comes first.
order: [-@, "order:name order:@"]
quantity: @
sides: "@>8"
groups:
  cost: is:face or @ <= 2 kind:cost
  cheap: is:cost c<2 has:@ cost
fields:
  @: { type: integer, short: c, help: Its cost. } # The cost.
  kind: { type: enum, values: [cost, gain], required: "@>0", forbidden: "@>99" }
  tags: { type: list, values: [cost, gain] }
  costly: { type: integer, derive: { formula: "max(@, 1)*2-@" } }
  total:
    type: integer
    derive: { from: [@] }
    faces: [{ when: "@>1", faces: sum }]
  note: text
  text: { type: rich text, default: "Pay ${@}." }
keywords:
  Toll: Pay ${@} as a cost.
  Fee: { takes: [cost], reminder: "Pay ${cost}." }
rules:
  - when: is:cheap text:"cost:1"
    require: >-
      costly>=@
      or @=0
    message: mind the cost
decks:
  cost:
    zones:
      cost: { holds: "@<9", alone: "@=1", pairs: ["@=2", ["@=3", "@=4"]] }
    banned: ["@>7"]
    limits: [{ when: "@=5", copies: 1 }]
    count_by: @
"#,
    ),
    (
        CARDS,
        r#"- &first
  id: 1
  name: cost
  @: 1 # A low cost.
  kind: cost
  tags: [cost]
  note: ${cost}
  text: | # Its cost.
    The cost is ${@}.
    Toll
- { <<: *first, id: 2, text: "A \"cost\" of\n${@}." }
- id: 3
  kind: gain
  faces:
    - { name: Front, "@": 2, text: 'It''s ${@}.' }
    - { name: Back, @: 3 }
"#,
    ),
    (
        LAYOUT,
        r#"size: [200, 280]
max_width: 200
colors:
  cost: { color: black, cases: [{ when: "@>1", color: red }] }
  when: "rgb(${@}, 0, 0)"
styles:
  field: { size: 12, color: cost }
elements:
  - { name: cost, text: "A cost of ${ @ |pad:2}", style: field, box: [0, 0, 200, 20] }
  - name: text
    text: [{ text: "${text}", when: "total>=@" }, " ${@}"]
    style: field
    box: [0, 20, 200, 100]
    cases: [{ when: "-has:@", color: when }]
  - box: [0, 120, 200, 20]
    row:
      - { each: @, when: "index<=@", fill: cost, width: 10 }
      - { each: "${@}", fill: cost, width: 10 }
      - { each: tags, when: "item:cost", fill: cost, width: 10 }
"#,
    ),
    (
        GLOSSARY,
        r#"fields:
  @: { label: cost }
  kind: { values: { cost: Prix, gain: Gain } }
  tags: { values: { cost: Prix, gain: Gain } }
keywords:
  Toll: { name: Taxe, reminder: "Payez ${@}." }
  Fee: { name: Frais, reminder: "Payez ${cost}." }
words:
  "A cost of ${ @ |pad:2}": "Un prix de ${@}"
"#,
    ),
    (TRANSLATIONS, "- { id: 1, name: Prix, note: cost, text: 'Le prix est ${@}.' }\n"),
];

#[test]
fn a_rename_changes_each_place_that_names_the_field_and_no_other() {
    let sandbox = Sandbox::mini();
    for (path, text) in EVERY_PLACE {
        sandbox.write(path, text.replace('@', "cost"));
    }
    let run = sandbox.run(&["rename", "mini", "cost", "price"]).ok();
    for (path, text) in EVERY_PLACE {
        assert_eq!(sandbox.text(path), text.replace('@', "price"));
        prints(&run, &format!("\n  {path}"));
    }
    prints(&run, "renamed `cost` to `price` in:");
}

#[test]
fn a_rename_keeps_fresh_translations_fresh_and_stale_ones_stale() {
    let fields = "  cost: integer\n  text: rich text\nkeywords:\n  Toll: Pay ${cost}.\n";
    let cards = "  cost: 1\n  text: Pay ${cost}.\n- { id: 2, name: Owl, text: Hoot. }\n";
    let sandbox = game(fields, cards, "${text}");
    sandbox.write(GLOSSARY, "keywords:\n  Toll: { name: Taxe, reminder: 'Payez ${cost}.' }\n");
    sandbox.write(
        TRANSLATIONS,
        "- { id: 1, name: Héron, text: 'Payez ${cost}.' }\n- { id: 2, name: Hibou, text: Hou. }\n",
    );
    sandbox.run(&["fix", "--deny-warnings"]).ok();
    sandbox.edit(CARDS, "Hoot.", "Screech.");
    for (field, new) in [("cost", "price"), ("text", "rules")] {
        let run = sandbox.run(&["rename", "mini", field, new]).ok().says(&["\"Owl\" is stale"]);
        assert_eq!(run.err.matches("warning").count(), 1, "{}", run.err);
    }
}

#[test]
fn a_rename_keeps_encodings_and_line_ends() {
    let sandbox = game("  cost: integer\n", "", "${cost}");
    sandbox.write(CARDS, utf16("- id: 1\r\n  name: Héron\r\n  COST: 1\r\n"));
    sandbox.run(&["rename", "mini", "cost", "coût"]).ok();
    assert_eq!(sandbox.read(CARDS), utf16("- id: 1\r\n  name: Héron\r\n  coût: 1\r\n"));
}

#[test]
fn a_rename_spells_a_spaced_name_as_one_word_in_queries_and_formulas() {
    let fields =
        "  hp: integer\n  twice: { type: integer, required: hp>0, derive: { formula: hp*2 } }\n";
    let sandbox = game(fields, "  hp: 1\n", "${hp}");
    sandbox.run(&["rename", "mini", "hp", "hit points", "--deny-warnings"]).ok();
    let wanted = "required: hit_points>0, derive: { formula: hit_points*2 }";
    assert!(sandbox.text(GAME).contains(wanted), "{}", sandbox.text(GAME));
    sandbox.run(&["rename", "mini", "hit points", "Hit-Points", "--deny-warnings"]).ok();
    assert!(sandbox.text(CARDS).contains("  Hit-Points: 1\n"));
}

#[test]
fn a_rename_sees_through_escapes() {
    let card = r#"  n: 1
  text: "One\n${n}" # It has an escape.
- { id: 2, name: Owl, text: 'Pay \${n}.' }
"#;
    let sandbox = game("  n: integer\n  text: rich text\n", card, "${text}");
    sandbox.write("assets-src/mini/symbols/n.svg", square("red"));
    let drawn = pixels(&sandbox, "mini");
    sandbox.run(&["rename", "mini", "n", "number", "--deny-warnings"]).ok();
    assert!(sandbox.text(CARDS).contains(r#"text: "One\n${number}" # It has an escape."#));
    assert!(pixels(&sandbox, "mini") == drawn);
}

#[test]
fn a_renamed_boolean_prints_what_it_did() {
    let sandbox = game("  unique: boolean\n", "  unique: true\n", "${unique}");
    let drawn = pixels(&sandbox, "mini");
    prints(&sandbox.run(&["rename", "mini", "unique", "lone"]).ok(), "added `label: Unique`");
    assert_eq!(sandbox.text(GAME), "fields:\n  lone: { type: boolean, label: Unique }\n");
    assert!(pixels(&sandbox, "mini") == drawn);
}

#[test]
fn a_sheets_column_still_fills_a_renamed_field() {
    let fields = "  sheet_order: integer
  cost: integer # In gold.
  power: { type: integer }
  hit_points:
    type: integer
  speed: { type: integer, label: SPD }
  reach: &small { type: integer, max: 9 }
  range: *small
";
    let sandbox = game(fields, "", "${name}");
    for field in ["cost", "power", "hit_points", "speed"] {
        sandbox.run(&["rename", "mini", field, &format!("new_{field}")]).ok();
    }
    let wanted = "  new_cost: { type: integer, label: Cost } # In gold.
  new_power: { label: Power, type: integer }
  new_hit_points:
    label: Hit points
    type: integer
  new_speed: { type: integer, label: SPD }
";
    assert!(sandbox.text(GAME).contains(wanted), "{}", sandbox.text(GAME));
    refuses(&sandbox, "reach", "span", &["needs a label of its own", "`label: Reach`"]);
    refuses(&sandbox, "sheet_order", "row", &["an import finds it by that name"]);

    sandbox.write("cards.csv", "id,Name,Cost,Hit Points\n1,Heron,4,7\n");
    sandbox.run(&["import", "mini", "cards.csv"]).ok();
    let found = sandbox.run(&["search", "mini", "new_cost=4 new_hit_points=7", "--json"]).ok();
    assert_eq!(found.json().len(), 1);
}

#[test]
fn a_rename_refuses_fields_and_names_that_cannot_be() {
    let fields = "  cost: { type: integer, short: c }\n  might: integer\n  key: text\n";
    let sandbox = game(fields, "  cost: 1\n", "${cost}");
    refuses(&sandbox, "cots", "price", &["`cots` is not a field", "did you mean `cost`?"]);
    refuses(&sandbox, "c", "price", &["did you mean `cost`?"]);
    for field in ["id", "name", "key"] {
        refuses(&sandbox, field, "other", &["cannot be renamed"]);
    }
    for new in ["", "2nd", "a:b", "price "] {
        refuses(&sandbox, "cost", new, &["cannot name a field", "start with a letter"]);
    }
    for new in ["has", "faces", "key", "sheet_order", "translated_from"] {
        refuses(&sandbox, "cost", new, &["a word of Cardpress's own"]);
    }
    for new in ["cost", "Might", "name"] {
        refuses(&sandbox, "cost", new, &["already names the field"]);
    }
    refuses(&sandbox, "might", "c", &["already short for the field `cost`"]);

    sandbox.edit(CARDS, "cost: 1", "cost: one");
    refuses(&sandbox, "cost", "price", &["cards.yaml:3", "`mini` has errors"]);
    sandbox.edit(GAME, "might: integer", "might: number");
    refuses(&sandbox, "cost", "price", &["game.yaml:3", "`mini` has errors"]);
}

#[test]
fn a_rename_refuses_a_name_that_would_change_what_a_text_means() {
    let fields = "  cost: integer
keywords:
  Toll: { takes: [amount], reminder: 'Pay ${amount} or ${cost}.' }
";
    let sandbox = game(fields, "  cost: 1\n", "${cost}");
    let row = "  - { row: [{ each: 2, text: '${index}', size: 12 }] }\n";
    sandbox.write(LAYOUT, sandbox.text(LAYOUT) + row);
    refuses(&sandbox, "cost", "amount", &["already means something else", "game.yaml:4"]);
    refuses(&sandbox, "cost", "index", &["already means something else", "layout.yaml:5"]);
}

#[test]
fn a_rename_that_would_break_the_game_changes_nothing() {
    // The anchor makes one word both the field's name and a value that the card has.
    let fields = "  &word cost: integer\n  kind: { type: enum, values: [*word] }\n";
    let sandbox = game(fields, "  cost: 1\n  kind: cost\n", "${cost}");
    refuses(&sandbox, "cost", "price", &["cards.yaml:4", "every file is as it was"]);
    sandbox.run(&["check"]).ok();
}

#[test]
fn a_rename_changes_nothing_if_one_file_cannot_be_written() {
    let sandbox = game("  cost: integer\n", "  cost: 1\n", "${cost}");
    let mut permissions = sandbox.path(CARDS).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path(CARDS), permissions).unwrap();
    refuses(&sandbox, "cost", "price", &["cards.yaml", "read-only"]);
}
