//! One slip of the hand gives one message.

use super::*;

#[test]
fn a_value_that_lacks_quotes_is_shown_with_them() {
    let cases = [
        ("power: *", "3:10 error: quote this value: it starts with `*`; write \"*\""),
        ("cost: {2}{R}", "3:9 error: quote this value: it starts with `{`; write \"{2}{R}\""),
        ("cost: {G}", "3:9 error: quote this value: it starts with `{`; write \"{G}\""),
        (
            "text: When X: do Y",
            "3:9 error: quote this value: it holds a `:`; write \"When X: do Y\"",
        ),
        (
            "text: \"Hi,\" he said.",
            "3:9 error: quote this value: it holds quotation marks; write '",
        ),
        (
            "cost: {T}: Add {G}.",
            "3:9 error: quote this value: it starts with `{`; write \"{T}: Add {G}.\"",
        ),
        ("tags: [a, *]", "3:13 error: quote this value: it starts with `*`; write \"*\""),
    ];
    each_gives(&game(), CARDS, &cases.map(|(line, wanted)| (card(line), wanted)));
}

#[test]
fn what_yaml_would_misread_gets_a_warning() {
    let cases = [
        (card("text: Gate #1"), "3:9 warning: YAML drops `#1` as a comment; write \"Gate #1\""),
        (card("text: \"Gate\" #1"), "3:9 warning: YAML drops `#1`"),
        (card("text: Pay the # of cards"), "3:9 warning: YAML drops `# of cards`"),
        (card("text: &Co Ltd"), "3:9 warning: YAML drops `&Co`"),
        (card("tags: a, b"), "3:9 warning: this is read as one item; for several, write `[a, b]`"),
        (card("text: |\n    One.\n    power: 1"), "5:5 warning: this `power` is read as part of"),
        ("id: 1\nname: “A”\n".into(), "2:7 warning: these curly quotes are printed"),
    ];
    each_gives(&game(), CARDS, &cases);
}

#[test]
fn a_slip_in_a_card_is_named() {
    let cases = [
        (
            " power: 1",
            "3:4 error: this line is indented further than the field above it; indent it by 2",
        ),
        ("power:1", "3:3 error: a field's name ends with `:` and a space; write `power: …`"),
        ("power = 1", "3:3 error: a field's name ends with `:` and a space"),
        ("power 1", "3:3 error: this line is not `field: value`"),
        ("power: “1”", "3:10 error: curly quotes do not quote a value"),
        ("- power: 1", "3:3 error: this `-` stands among fields"),
        ("id: 2\n  name: B", "3:3 error: `id` is given twice; keep one, or put `- `"),
        ("text: \"One\n- id: 2\n  name: \"B\"", "3:9 error: this `\"` is never closed"),
        ("tags: [a, b", "3:9 error: this `[` is never closed"),
        ("text: One\n  two", "4:3 error: this line is not `field: value`"),
        ("text: |\n  FLIP: One", "4:3 error: `FLIP` is not a field; if this is the text of"),
        ("power:\u{a0}1", "3:3 error: a special space follows this `:`"),
        ("text: | One\n    two", "3:9 error: a text starts on the line after its `|`"),
        ("text:\n    FLIP: One\n    two", "4:5 error: quote this value: it holds a `:`"),
    ];
    each_gives(&game(), CARDS, &cases.map(|(line, wanted)| (card(line), wanted)));
}

#[test]
fn a_slip_in_a_file_s_shape_is_named() {
    let cases = [
        (
            "- id: 1\n name: A\n  text: B\n",
            "2:2 error: this line is not lined up with those above it; indent it by 2",
        ),
        ("- id: 1\nname: A\n", "2:1 error: this field is under no `-`"),
        ("-id: 1\n name: A\n", "1:1 error: an entry starts with a hyphen and a space"),
        ("- id: 1\n- name: A\n- text: B\n", "2:3 error: each `-` starts a new card"),
        ("// Set one\n- id: 1\n  name: A\n", "1:1 error: this is not how a comment starts"),
        ("cards:\n  - id: 1\n    name: A\n", "1:1 error: cards do not go under `cards:`"),
        ("Wyrm:\n  id: 1\nElf:\n  id: 2\n", "1:1 error: cards do not go under `Wyrm:`"),
        ("- { id: 1, name: A\n- { id: 2, name: B }\n", "1:3 error: this `{` is never closed"),
        ("- { id: 1 name: A }\n", "1:11 error: a comma is missing before this field"),
        ("- { id: 1, name: A, power: ? }\n", "1:28 error: quote this value"),
        ("- { id: 1, name: A },\n", "1:21 error: no comma goes between entries"),
        ("- { id: 1, name:A }\n", "1:12 error: `name:A` is not a field; write `name: …`"),
        ("- { id: 1, name: Stop, Drop, Roll }\n", "1:18 error: quote this value: it holds a `,`"),
        (
            "- id: 1\n<<<<<<< HEAD\n  name: A\n=======\n  name: B\n>>>>>>> other\n",
            "2:1 error: this file has an unresolved merge conflict",
        ),
    ];
    each_gives(&game(), CARDS, &cases);
}

#[test]
fn twenty_mistakes_in_five_files_give_twenty_diagnostics() {
    let sandbox = game();
    for file in 1..=5 {
        let slips = ["power:1", "text: a: b", " cost: 1", "kind: alley"].iter().enumerate();
        let text: String =
            slips.map(|(n, slip)| format!("- id: {file}{n}\n  name: A\n  {slip}\n")).collect();
        sandbox.write(&format!("cards-src/mini/{file}.yaml"), text);
    }
    sandbox.run(&["check"]).fails_with(&["20 errors and 0 warnings"]);
}
