//! `fix` adds ids and quotes, and leaves every other byte.

use super::*;

const TYPED: &str = "\
# Set one
-   name: Gate #1   # the first
    text: When X: do Y

- {name: Stop, Drop, cost: {2}{R}, power: *}  # flow
- id:
  name: Fête
  text: \"Hi,\" he said.
- { id: null, name: D, cost: {G}, tags: [a, *] }
";
const FIXED: &str = "\
# Set one
-   id: <id>
    name: \"Gate #1\"   # the first
    text: \"When X: do Y\"

- {id: <id>, name: \"Stop, Drop\", cost: \"{2}{R}\", power: \"*\"}  # flow
- id: <id>
  name: Fête
  text: '\"Hi,\" he said.'
- { id: <id>, name: D, cost: \"{G}\", tags: [a, \"*\"] }
";

#[test]
fn a_file_keeps_its_comments_spacing_line_ends_and_encoding() {
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for save in forms {
        let sandbox = game();
        sandbox.write(CARDS, save(TYPED));
        assert!(sandbox.run(&["fix"]).ok().out.contains("4 new ids"));
        let cards = cards(&sandbox);
        let named = |name: &str| cards.iter().find(|card| card["name"] == name).unwrap();
        assert_eq!(named("Fête")["text"], "\"Hi,\" he said.");
        let with_id = |text: String, name| text.replacen("<id>", &named(name)["id"].to_string(), 1);
        let wanted = ["Gate #1", "Stop, Drop", "Fête", "D"].into_iter().fold(FIXED.into(), with_id);
        assert_eq!(sandbox.read(CARDS), save(&wanted));
        assert!(!sandbox.run(&["fix"]).ok().out.contains("fixed"));
        assert_eq!(sandbox.read(CARDS), save(&wanted));
    }
}

#[test]
fn what_is_unclear_is_left_alone() {
    let sandbox = game();
    for text in [
        "cards:\n- name: A\n",
        "- id: 1\n- name: A\n",
        "- id: 1\n  name: \"A\n",
        "- id: 1\n  name: A: b\n power: 1\n",
    ] {
        sandbox.write(CARDS, text);
        sandbox.run(&["fix"]).fails_with(&[]);
        assert_eq!(sandbox.text(CARDS), text);
    }
}

#[test]
fn a_list_in_the_game_stays_a_list() {
    let sandbox = Sandbox::mini();
    sandbox.write(GAME, sandbox.text(GAME) + "  power:\n    type: stat\n    printed: [?, *, X]\n");
    sandbox.run(&["fix"]).ok();
    assert!(sandbox.text(GAME).ends_with("printed: [\"?\", \"*\", X]\n"));
}
