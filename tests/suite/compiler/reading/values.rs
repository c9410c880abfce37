//! The schema decides what a value means, and a wrong one is named with its rule.

use super::*;

const YGO: &str = "cards-src/ygo/cards.yaml";
const MONSTER: &str = "\
- id: 1
  name: A
  frame: effect
  attribute: fire
  level: 4
  race: Winged Beast
  abilities: [Flip]
  atk: 2400
  def: 0
";
const SPELL: &str = "- id: 2\n  name: B\n  frame: spell\n  property: quick-play\n";

#[test]
fn values_keep_their_spelling() {
    let sandbox = game();
    for name in ["No", "1E3", "Null", "7", "007", "null"] {
        sandbox.write(CARDS, format!("id: 0123\nname: {name}\npower: +1\n"));
        assert_eq!(cards(&sandbox), [serde_json::json!({"id": 123, "name": name, "power": "+1"})]);
    }
}

#[test]
fn loose_spellings_are_the_clean_form() {
    let (sandbox, clean) = (Sandbox::ygo(), format!("{MONSTER}{SPELL}"));
    sandbox.write(YGO, &clean);
    let blob = sandbox.blob("ygo");
    let loose = clean
        .replace("attribute: fire", "Attribute: FIRE")
        .replace("quick-play", "Quick Play")
        .replace("Winged Beast", "winged-beast")
        .replace("2400", "\"2400\" # was 200")
        .replace("def: 0", "def: 0 # was 200")
        .replace("[Flip]", "Flip");
    sandbox.write(YGO, clean.replace("Winged Beast", "Winged\u{a0}Beast"));
    assert!(sandbox.blob("ygo") == blob);
    sandbox.write(YGO, loose);
    assert!(sandbox.blob("ygo") == blob);
    assert_eq!(found(&sandbox), [""; 0]);
}

#[test]
fn a_wrong_value_names_its_rule_or_the_nearest_name() {
    let sandbox = Sandbox::ygo();
    sandbox.write("assets-src/ygo/art/wyrm.png", "");
    let monster = |old, new| MONSTER.replace(old, new);
    let cases = [
        (monster("atk", "atack"), "8:3 error: `atack` is not a field; did you mean `atk`?"),
        (
            monster("Winged Beast", "Dargon"),
            "6:9 error: `Dargon` is not a race; did you mean `Dragon`?",
        ),
        (monster("Winged Beast", "[Dragon]"), "6:9 error: one value belongs here"),
        (monster("2400", "?"), "8:8 error: quote this value: it starts with `?`; write \"?\""),
        (monster("level: 4", "level: 14"), "5:10 error: `level` is from 0 to 12"),
        (monster("  race: Winged Beast\n", ""), "1:3 error: `race` is required when `is:monster"),
        (format!("{SPELL}  atk: 1\n"), "5:8 error: `atk` is forbidden when `-is:monster`"),
        (SPELL.replace("quick-play", "counter"), "4:13 error: a Spell's property is Normal,"),
        (
            format!("{SPELL}  art: wyrm.pgn\n"),
            "5:8 error: there is no file `wyrm.pgn` in assets-src/ygo/art/; did you mean `wyrm.png`?",
        ),
    ];
    each_gives(&sandbox, YGO, &cases);
}

#[test]
fn a_key_or_an_id_twice_shows_both_places() {
    let sandbox = game();
    sandbox.write(CARDS, card("Name: B"));
    sandbox.write("cards-src/mini/more.yaml", "name: C\nid: 01\n");
    let places = ["cards.yaml:3:3", "cards.yaml:2:3", "more.yaml:2:5", "cards.yaml:1:7"];
    sandbox.run(&["check"]).fails_with(&["given twice", "two cards have the id 1"]).says(&places);
}

#[test]
fn merges_copy_all_but_the_id() {
    let sandbox = game();
    sandbox.write(CARDS, "- &a { id: 1, name: A, cost: &c X }\n- { <<: *a, id: 2, text: *c }\n");
    assert_eq!(
        cards(&sandbox)[1],
        serde_json::json!({"id": 2, "name": "A", "cost": "X", "text": "X"})
    );
    let cases = [("- &a { id: 1, name: A }\n- <<: *a\n", "2:3 error: this card has no id")];
    each_gives(&sandbox, CARDS, &cases);
}

#[test]
fn an_alias_bomb_is_refused() {
    let sandbox = game();
    let level = |n: usize| format!("- &a{} [{}]\n", n + 1, format!("*a{n}, ").repeat(9));
    sandbox.write(CARDS, format!("- &a0 x\n{}", (0..30).map(level).collect::<String>()));
    sandbox.run(&["check"]).fails_with(&["aliases expand", "1 error"]);
}
