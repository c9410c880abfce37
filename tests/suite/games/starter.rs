//! The `starter` game, the tutorial, and completion in editors.

use crate::support::{PATIENCE, Running, Sandbox};
use serde_json::Value;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::sync::mpsc::{Receiver, channel};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_starter_game_is_whole_in_both_languages() {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", "starter"]).ok();
    sandbox.run(&["check", "--deny-warnings"]).ok();
    let text = |language: &str| {
        let run = sandbox.run(&["search", "starter", "id=2", "--json", "--lang", language]);
        run.ok().json()[0]["text"].as_str().unwrap().to_owned()
    };
    assert!(text("en").contains("Pay 2 more {lamp} to target Lantern Keeper"), "{}", text("en"));
    assert!(text("fr").contains("pour cibler Veilleuse"), "{}", text("fr"));
    let found = sandbox.run(&["search", "starter", "--json", "--lang", "fr", "text:piochez"]);
    assert!(!found.ok().json().is_empty());
}

#[test]
fn the_starter_game_builds_with_no_cards() {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", "starter", "--empty"]).ok();
    assert_eq!(sandbox.list("cards-src/starter"), ["game.yaml"]);
    sandbox.run(&["build", "--deny-warnings"]).ok();
}

/// A running `watch`, and the lines that it prints.
struct Watch {
    _process: Running,
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(arguments);
        command.arg("--no-serve").stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { _process: Running(command.spawn().unwrap()), lines }
    }

    fn wait_for(&self, wanted: &str) {
        let next = || self.lines.recv_timeout(PATIENCE).expect(wanted);
        while !next().contains(timeless(wanted)) {}
    }
}

/// A line of output, without how long the work took.
fn timeless(line: &str) -> &str {
    line.rsplit_once(" in ").filter(|_| line.ends_with(" ms")).map_or(line, |(start, _)| start)
}

/// The paragraph above each block of a file names that file last.
#[test]
fn the_tutorial_can_be_followed() {
    /// The id that `fix` chose for the page. It chooses another here.
    const SHOWN_ID: &str = "48151623";
    let (sandbox, page) = (Sandbox::empty(), page("tutorial"));
    let (mut id, mut watch) = (SHOWN_ID.to_owned(), None);
    let parts: Vec<_> = page.split("```").collect();
    for (prose, block) in parts.iter().zip(&parts[1..]).step_by(2) {
        let paragraph = prose.trim_end().rsplit("\n\n").next().unwrap();
        let path = || paragraph.rsplit('`').find(|span| span.contains("-src/")).expect(paragraph);
        let block = block.replace(SHOWN_ID, &id);
        match block.split_once('\n').unwrap() {
            ("yaml" | "xml", body) if paragraph.contains("the end of") => {
                sandbox.write(path(), sandbox.text(path()) + body);
            }
            ("yaml" | "xml", body) => sandbox.write(path(), body),
            ("diff", body) => {
                let [old, new] = ['+', '-'].map(|other| {
                    let lines = body.lines().filter(|line| !line.starts_with(other));
                    lines.map(|line| &line[1..]).collect::<Vec<_>>().join("\n")
                });
                let text = sandbox.text(path());
                assert!(text.contains(&old), "{old}\nis not in:\n{text}");
                sandbox.replace(path(), text.replacen(&old, &new, 1));
            }
            ("console", body) => {
                for step in body.split("$ cardpress ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap();
                    let arguments: Vec<_> = command.split(' ').collect();
                    if arguments[0] == "watch" {
                        let watch = watch.insert(Watch::start(&sandbox, &arguments));
                        shown.lines().for_each(|line| watch.wait_for(line));
                        continue;
                    }
                    let run = sandbox.run(&arguments);
                    if arguments[0] == "fix" {
                        let cards = sandbox.text("cards-src/pond/cards.yaml");
                        id = cards.split_whitespace().find(|w| is_new_id(w)).unwrap().into();
                    }
                    let printed = run.out + &run.err;
                    assert_eq!(run.code, i32::from(shown.contains("error")), "{printed}");
                    assert_eq!(printed.contains("warning"), shown.contains("warning"), "{printed}");
                    for line in shown.replace(SHOWN_ID, &id).lines().map(timeless) {
                        assert!(printed.contains(line), "{line:?} is not in:\n{printed}");
                    }
                }
            }
            ("text", body) => body.lines().for_each(|line| watch.as_ref().unwrap().wait_for(line)),
            (other, _) => panic!("no step is written in `{other}`"),
        }
    }
    assert!(watch.is_some(), "the page ends with `watch`");
    sandbox.run(&["check", "--deny-warnings"]).ok();
}

fn is_new_id(word: &str) -> bool {
    word.len() == 8 && word.parse::<u32>().is_ok()
}

const GAME: &str = "cards-src/demo/game.yaml";
const LAYOUT: &str = "assets-src/demo/layout.yaml";

/// For each kind of map, the files in which `@` stands for one of its keys.
const MAPS: [(&str, &str, &[&str]); 27] = [
    (GAME, "", &["@"]),
    (GAME, "field", &["fields: { a: { type: text, @ } }"]),
    (
        GAME,
        "derive",
        &[
            "fields: { a: { type: integer, derive: { @ } } }",
            "fields: { a: text, b: { type: list, derive: { from: a, @ } } }",
            "fields: { a: text, b: { type: flags, values: [x], derive: { from: a, @ } } }",
        ],
    ),
    (GAME, "span", &["fields: { a: { type: text, faces: [{ faces: own, @ }] } }"]),
    (GAME, "rule", &["rules: [{ @ }]"]),
    (GAME, "keyword", &["keywords: { A: { @ } }"]),
    (GAME, "deck_format", &["decks: { a: { @ } }"]),
    (GAME, "zone", &["decks: { a: { zones: { b: { @ } } } }"]),
    (GAME, "limit", &["decks: { a: { limits: [{ @ }] } }"]),
    (GAME, "within", &["decks: { a: { within: { @ } } }"]),
    (LAYOUT, "", &["@"]),
    (LAYOUT, "element", &["elements: [{ fill: red, @ }]"]),
    (LAYOUT, "case", &["elements: [{ fill: red, cases: [{ @ }] }]"]),
    (LAYOUT, "part", &["elements: [{ text: [{ text: a, @ }] }]"]),
    (LAYOUT, "style", &["styles: { a: { @ } }"]),
    (LAYOUT, "card_style", &["card_styles: { a: { @ } }"]),
    (LAYOUT, "finish", &["finishes: { a: { @ } }"]),
    (LAYOUT, "coat", &["finishes: { a: { coats: [{ @ }] } }"]),
    (LAYOUT, "stroke", &["elements: [{ stroke: { @ } }]"]),
    (LAYOUT, "shadow", &["elements: [{ fill: red, shadow: { @ } }]"]),
    (LAYOUT, "outline", &["styles: { a: { outline: { @ } } }"]),
    (LAYOUT, "color", &["colors: { a: { @ } }"]),
    (LAYOUT, "color_case", &["colors: { a: { cases: [{ @ }] } }"]),
    (LAYOUT, "font", &["fonts: { a: { @ } }"]),
    (LAYOUT, "symbol", &["symbols: { a: { @ } }"]),
    (LAYOUT, "symbol_style", &["symbol_style: { @ }"]),
    (LAYOUT, "language", &["languages: { fr: { @ } }"]),
];

fn demo() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(GAME, "title: Demo\n");
    sandbox.write(LAYOUT, "size: [40, 56]\n");
    sandbox
}

/// The keys that the compiler offers in place of a wrong one. Where it cuts a long list short, they
/// are filled up with those of the schema, once it has taken them all.
fn accepted(path: &str, text: &str, in_schema: &BTreeSet<String>) -> BTreeSet<String> {
    let sandbox = demo();
    sandbox.write(path, sandbox.text(path) + &text.replace('@', "zzzzzzzz: 1"));
    let err = sandbox.run(&["check", "--message-format", "json"]).err;
    let line = err.lines().find(|line| line.contains("is not a key")).expect(&err);
    let error: Value = serde_json::from_str(line).unwrap();
    let listed = error["hint"].as_str().unwrap().strip_prefix("use one of: ").expect(line);
    let mut keys: BTreeSet<_> = listed.split(", ").map(String::from).collect();
    if keys.remove("…") {
        let (sandbox, all) =
            (demo(), String::from_iter(in_schema.iter().map(|key| format!("{key}: 1, "))));
        sandbox.write(path, sandbox.text(path) + &text.replace('@', &all));
        assert!(!sandbox.run(&["check"]).err.contains("is not a key"), "{all}");
        keys.extend(in_schema.iter().cloned());
    }
    keys
}

/// The schema that `check` has written for this file.
fn schema(sandbox: &Sandbox, path: &str) -> Value {
    let name = if path.ends_with("game.yaml") { "game" } else { "layout" };
    serde_json::from_str(&sandbox.text(&format!("build/{name}-schema.json"))).unwrap()
}

#[test]
fn the_schemas_and_the_reference_pages_have_every_key() {
    let sandbox = demo();
    sandbox.run(&["check"]);
    let mut lacking = Vec::new();
    for (path, name, texts) in MAPS {
        let schema = schema(&sandbox, path);
        let map = if name.is_empty() { &schema } else { &schema["definitions"][name] };
        let offered = map["properties"].as_object().expect(name);
        let in_schema = BTreeSet::from_iter(offered.keys().cloned());
        let keys: BTreeSet<_> =
            texts.iter().flat_map(|text| accepted(path, text, &in_schema)).collect();
        assert_eq!(in_schema, keys, "{name} of {path}");
        let pages = if path == GAME {
            page("game") + &page("decks")
        } else {
            ["layout", "text", "shapes", "containers", "languages"].map(page).concat()
        };
        for key in keys {
            assert!(offered[&key]["description"].as_str().is_some_and(|text| !text.is_empty()));
            let given = format!("{key}:");
            let mut code = pages.split('`').skip(1).step_by(2);
            if !code.any(|code| code == key || code.split_whitespace().any(|word| word == given)) {
                lacking.push(format!("`{key}` of {name} in {path}"));
            }
        }
    }
    assert!(lacking.is_empty(), "the pages lack {lacking:?}");
}

/// Whether a schema takes a value, by the keywords that these schemas use. A key must be spelled
/// as it is offered.
fn takes(root: &Value, schema: &Value, value: &Value) -> bool {
    if let Some(link) = schema["$ref"].as_str() {
        return takes(root, root.pointer(&link[1..]).expect(link), value);
    }
    if let Some(choices) = schema["anyOf"].as_array() {
        return choices.iter().any(|choice| takes(root, choice, value));
    }
    match value {
        Value::Array(items) if schema["type"] == "array" => {
            items.iter().all(|item| takes(root, &schema["items"], item))
        }
        Value::Array(_) => schema["type"].is_null(),
        _ if schema["type"] == "array" => false,
        Value::Object(map) => {
            map.iter().filter(|(key, _)| *key != "<<").all(
                |(key, value)| match schema["properties"].as_object() {
                    Some(known) => known.get(key).is_some_and(|schema| takes(root, schema, value)),
                    None => takes(root, &schema["additionalProperties"], value),
                },
            )
        }
        _ => true,
    }
}

#[test]
fn the_built_in_games_name_schemas_that_take_them() {
    let sandbox = demo();
    sandbox.run(&["check"]);
    for game in ["mtg", "starter", "ygo"] {
        sandbox.run(&["init", game, "--empty"]).ok();
        for (top, name) in [("cards-src", "game"), ("assets-src", "layout")] {
            let path = format!("{top}/{game}/{name}.yaml");
            let (text, schema) = (sandbox.text(&path), schema(&sandbox, &path));
            let first = format!("# yaml-language-server: $schema=../../build/{name}-schema.json");
            assert_eq!(text.lines().next(), Some(&*first));
            let mut value: Value = serde_yaml::from_str(&text).unwrap();
            assert!(takes(&schema, &schema, &value), "{path}");
            value[if name == "game" { "rules" } else { "elements" }][0]["wehn"] = "a".into();
            assert!(!takes(&schema, &schema, &value), "{path}");
        }
    }
}
