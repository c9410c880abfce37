//! Flags, costs, derived fields and sequences, on the fields of the built-in `mtg` game.

use crate::support::Sandbox;
use cardpress_runtime::Database;
use serde_json::json;

/// `mtg`'s fields, on a layout that bakes at once.
pub fn game(cards: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards-src/mtg/game.yaml", include_str!("../../../cards-src/mtg/game.yaml"));
    sandbox.write(
        "assets-src/mtg/layout.yaml",
        "size: [100, 140]\nmax_width: 100\nelements:
  - { name: title, text: '${name}', size: 8, box: [0, 0, 100, 20] }
  - { name: back, when: 'is:back', fill: red, box: [0, 20, 100, 5] }
  - { name: other, face: 2, when: -is:two-sided, text: '${name}', size: 8, box: [0, 70, 100, 20] }",
    );
    sandbox.write("cards-src/mtg/cards.yaml", cards);
    sandbox
}

pub fn found(db: &Database, query: &str) -> Vec<u32> {
    let (cards, parsed) = (db.search(query).unwrap(), db.query(query).unwrap());
    assert_eq!(db.cards().filter(|card| parsed.matches(card)).count(), cards.len(), "{query}");
    cards.iter().map(|card| card.id().get()).collect()
}

const CARDS: &str = r#"
- { id: 1, name: a, cost: "{2}{W}{U}", type: Legendary Creature — Bird Wizard, power: "1+*" }
- { id: 2, name: b, cost: xr/p2/g, type: Instant, text: "Add {U}. (It is not {B}.)" }
- { id: 3, name: c, cost: "{u/w}{S}", color: colorless, type: Snow Artifact Creature - Golem }
- { id: 4, name: d, type: Basic Land, identity: G, power: ∞ }
- { id: 5, name: e, cost: 10WW, mana_value: 1 }
"#;

#[test]
fn values_follow_from_the_cost_and_the_type_line_unless_given() {
    let cards = game(CARDS).run(&["search", "mtg", "--json"]).ok().json();
    let column =
        |key: &str| cards.iter().map(|card| card[key].clone()).collect::<serde_json::Value>();
    assert_eq!(
        column("cost"),
        json!(["{2}{W}{U}", "{X}{R/P}{2/G}", "{W/U}{S}", null, "{10}{W}{W}"])
    );
    assert_eq!(column("mana_value"), json!([4, 3, 2, 0, 1]));
    assert_eq!(column("color"), json!([["white", "blue"], ["red", "green"], [], [], ["white"]]));
    assert_eq!(
        column("identity"),
        json!([
            ["white", "blue"],
            ["blue", "red", "green"],
            ["white", "blue"],
            ["green"],
            ["white"]
        ])
    );
    assert_eq!(column("supertypes"), json!([["Legendary"], null, ["Snow"], ["Basic"], null]));
    assert_eq!(
        column("types"),
        json!([["Creature"], ["Instant"], ["Artifact", "Creature"], ["Land"], null])
    );
    assert_eq!(column("subtypes"), json!([["Bird", "Wizard"], null, ["Golem"], null, null]));
}

#[test]
fn flags_and_costs_are_queried_as_sets() {
    let db = game(CARDS).database("mtg");
    let cases: &[(&str, &[u32])] = &[
        ("c:azorius", &[1]),
        ("c:w", &[1, 5]),
        ("c=white", &[5]),
        ("c>w", &[1]),
        ("c<=wu", &[1, 3, 4, 5]),
        ("c!=rg", &[1, 3, 4, 5]),
        ("c:c", &[3, 4]),
        ("c>=2", &[1, 2]),
        ("ci:azorius", &[1, 3, 5]),
        ("ci>=g", &[2, 4]),
        ("m:{W}", &[1, 5]),
        ("m:3W", &[5]),
        ("m=UW2", &[1]),
        ("mv<=2 t:creature", &[3]),
        ("subtypes:wizard pow=1", &[1]),
        ("pow:∞ r:common", &[4]),
    ];
    cases.iter().for_each(|(query, wanted)| assert_eq!(found(&db, query), *wanted, "{query}"));
    assert!(db.search("c:azorus").unwrap_err().to_string().contains("did you mean `azorius`?"));
    assert!(db.search("m:{K}").unwrap_err().to_string().contains("`K` is not a symbol"));
}

#[test]
fn a_game_reads_them_as_typed_values() {
    let db = game(CARDS).database("mtg");
    let color = db.card(1).unwrap().get("color").unwrap().as_flags().unwrap();
    assert_eq!(
        (color.bits(), color.name(), color.contains("blue"), color.contains("dimir")),
        (3, Some("azorius"), true, false)
    );
    let bits: Vec<_> = db
        .field("color")
        .unwrap()
        .variants()
        .map(|flag| (flag.name(), 1 << flag.index()))
        .collect();
    assert_eq!(bits, [("white", 1), ("blue", 2), ("black", 4), ("red", 8), ("green", 16)]);
    let cost = db.card(2).unwrap().get("cost").unwrap().as_cost().unwrap();
    let symbols: Vec<_> =
        cost.symbols().map(|s| (s.name(), s.value(), s.flags().collect::<Vec<_>>())).collect();
    assert_eq!(symbols, [("X", 0, vec![]), ("R/P", 1, vec!["red"]), ("2/G", 2, vec!["green"])]);
    let turn: Vec<_> =
        db.sequence("turn").unwrap().map(|phase| (phase.name(), phase.steps().len())).collect();
    assert_eq!((turn.len(), turn[0], turn[1]), (5, ("Beginning", 3), ("Precombat Main", 0)));
}

#[test]
fn mistakes_in_them_have_places() {
    let cards = "- { id: 1, name: a, cost: \"{2}{Wu}\" }\n- { id: 2, name: b, color: [whit] }\n- { id: 3, name: c, cost: \"{2\" }";
    let run = game(cards).run(&["check"]).fails_with(&[
        "`Wu` is not a symbol",
        "cards.yaml:1:32",
        "did you mean `white`?",
        "cards.yaml:3:28",
    ]);
    assert!(run.err.contains("3 errors"), "{}", run.err);
    let sandbox = Sandbox::mini();
    sandbox.write(
        "cards-src/mini/game.yaml",
        "fields:\n  a: { type: integer, derive: { from: b } }\n  b: cost",
    );
    sandbox.run(&["check"]).fails_with(&["`b` is not a field above this one", "game.yaml:2:39"]);
}
