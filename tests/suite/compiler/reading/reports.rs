//! What programs get from a build: JSON diagnostics, the exit status, the blob and the schema.

use super::*;
use serde_json::json;

#[test]
fn json_messages_are_one_object_a_line() {
    let sandbox = game();
    sandbox.write(CARDS, card("kind: alley\n  text: Gate #1"));
    let run = sandbox.run(&["check", "--message-format", "json"]).fails_with(&[]);
    let pick = |line| {
        let found: Value = serde_json::from_str(line).unwrap();
        json!(["severity", "path", "line", "column", "card", "fixable"].map(|key| &found[key]))
    };
    let wanted =
        [json!(["error", CARDS, 3, 9, 1, false]), json!(["warning", CARDS, 4, 9, 1, true])];
    assert_eq!(run.err.lines().map(pick).collect::<Vec<_>>(), wanted);
}

#[test]
fn a_failed_build_leaves_the_old_blob() {
    let sandbox = game();
    sandbox.write(CARDS, card(""));
    let old = sandbox.blob("mini");
    sandbox.write(CARDS, card("kind: alley"));
    sandbox.run(&["build"]).fails_with(&["error"]);
    assert!(sandbox.read("build/mini.cards") == old);
    sandbox.write(CARDS, card("text: Gate #1"));
    sandbox.run(&["build", "--deny-warnings"]).fails_with(&["warning"]);
    assert!(sandbox.read("build/mini.cards") == old);
    assert!(sandbox.blob("mini") != old);
}

#[test]
fn the_json_schema_is_written_while_cards_have_errors() {
    let sandbox = game();
    sandbox.write(CARDS, card("kind: alley"));
    sandbox.run(&["check"]).fails_with(&[]);
    let schema: Value = serde_json::from_str(&sandbox.text("build/mini.schema.json")).unwrap();
    let fields = &schema["definitions"]["card"]["properties"];
    assert_eq!(fields["kind"]["anyOf"][0]["enum"], json!(["ally"]));
    assert_eq!(fields["id"]["maximum"], u32::MAX);
}
