//! Decks as text, and the rules of their formats.

use crate::support::Sandbox;
use cardpress_runtime::{BanList, Database, Deck, DeckEntry};

const GAME: &str = "
fields:
  text: text
  art: art
  kind: { type: enum, values: [unit, hero, land], default: unit }
  alias: integer
  color: { type: flags, values: [red, blue] }
decks:
  duel:
    zones: { main: { min: 3, max: 9, holds: -kind:hero }, lead: { max: 1, holds: 'kind:hero' } }
    copies: 2
    count_by: alias
    limits: [{ when: 'kind:land', copies: any }]
  strict: { extend: duel, min: 5, max: 5, copies: 1, banned: [toad], within: { field: color, of: lead } }
";
const CARDS: &str = "
- { id: 1, name: Heron, color: blue }
- { id: 2, name: Grey Heron, alias: 1 }
- { id: 3, name: Toad }
- { id: 4, name: Marsh, kind: land }
- { id: 5, name: Ember Queen, kind: hero, color: red }
";

fn project(game: &str) -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", game);
    sandbox.write("cards-src/mini/a.yaml", CARDS);
    sandbox
}

fn broken(db: &Database, text: &str, bans: Option<&BanList>) -> Vec<String> {
    let deck: Deck = text.replace("; ", "\n").parse().unwrap();
    let found = db.deck_format(deck.format.as_deref()).unwrap().check(&deck, bans);
    found.iter().map(|found| format!("{}: {found}", found.rule())).collect()
}

#[test]
fn each_broken_rule_is_named() {
    let db = project(GAME).database("mini");
    for (deck, wanted) in [
        ("2 1; 7 4; [Lead]; 1 5", &[][..]),
        ("2 1", &["size: Main has 2 cards, and needs at least 3"]),
        ("10 4", &["size: Main has 10 cards, and may have at most 9"]),
        (
            "2 1; 1 2",
            &[r#"copies: there are 3 copies of "Heron" and "Grey Heron", and Duel allows 2"#],
        ),
        ("3 4; 1 5", &[r#"zone: "Ember Queen" cannot go in Main; it goes in Lead"#]),
        ("3 4; [side]; 1 3", &["unknown-zone: Duel has no zone `side`; it has main, lead"]),
        (
            "2 ? marsh; 1 ? Heorn",
            &[r#"unknown-card: no card is named "Heorn"; did you mean "Heron"?"#],
        ),
        ("format: strict; 4 4; [lead]; 1 5", &[]),
        (
            "format: strict; 1 1; 1 3; 1 4; [lead]; 1 5",
            &[
                "size: The deck has 4 cards, and needs exactly 5",
                r#"banned: Strict does not allow "Toad""#,
                r#"within: "Heron" has blue, which is outside the color of Lead"#,
            ],
        ),
    ] {
        assert_eq!(broken(&db, deck, None), wanted, "{deck}");
    }
    let mut bans = BanList::default();
    (bans.name, bans.limits) = ("Spring".into(), [(1.into(), 1), (4.into(), 9)].into());
    assert_eq!(
        broken(&db, "2 2; 1 3", Some(&bans)),
        [r#"copies: there are 2 copies of "Grey Heron", and Spring allows 1"#]
    );
    bans.is_whitelist = true;
    assert_eq!(
        broken(&db, "1 1; 1 3; 1 4", Some(&bans)),
        [r#"banned: Spring does not allow "Toad""#]
    );
}

#[test]
fn a_deck_outlives_a_rename_and_any_way_of_saving_it() {
    let text = "name: Fens: wet\nformat: duel\n\n[main]\n2 1/1 Old Name #1\n1 ? 1996 Toad\n\n[lead]\n1 5 Ember Queen\n";
    let mut deck: Deck = text.parse().unwrap();
    assert_eq!(deck.to_string(), text);
    for saved in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', " \r# note\r"),
        text.replace("2 1", "2x\t01"),
    ] {
        assert_eq!(saved.parse::<Deck>().unwrap(), deck);
    }
    deck.refresh(&project(GAME).database("mini"));
    assert_eq!(deck.to_string(), text.replace("Old Name #1", "Heron"));
    for bad in ["Heron", "0 1", "2 Heron", "2 1/x", "2 ?", "[main", "99999 1"] {
        assert!(
            format!("1 1\n{bad}").parse::<Deck>().unwrap_err().to_string().starts_with("line 2: "),
            "{bad}"
        );
    }
}

#[test]
fn any_deck_reads_back_as_it_was_written() {
    let mut random = fastrand::Rng::with_seed(9);
    let names = ["a", "# b", "[c]", "name: d", "3 4", "? e", "é / f"];
    for _ in 0..200 {
        let mut deck = Deck::new();
        for zone in ["main", "side board"] {
            for _ in 0..random.usize(..6) {
                let id = random.bool().then(|| random.u32(1..4).into());
                let mut entry =
                    DeckEntry::new(zone, random.u32(1..6000), id, random.choice(names).unwrap());
                entry.art = random.usize(..2);
                deck.add(entry);
            }
        }
        assert_eq!(deck.to_string().parse::<Deck>().unwrap(), deck);
    }
}

#[test]
fn mistakes_in_a_format_are_told() {
    for (from, to, wanted) in [
        ("extend: duel", "extend: dual", "did you mean `duel`?"),
        ("of: lead", "of: leed", "did you mean `lead`?"),
        ("field: color", "field: kind", "not flags"),
        ("max: 9", "max: 2", "`max` is below `min`"),
        ("copies: 2", "copies: -2", "no number of cards"),
        ("-kind:hero", "-kind:heor", "did you mean `hero`?"),
    ] {
        project(&GAME.replace(from, to)).run(&["check"]).fails_with(&["game.yaml:", wanted]);
    }
}

#[test]
fn a_zone_may_ask_for_a_pair_and_may_lie_outside_the_deck() {
    let zones = "lead: { alone: 'kind:hero', pairs: [color:blue, ['kind:hero', 'kind:land']] }";
    let format =
        format!("  pair: {{ max: 2, zones: {{ {zones}, spare: {{ outside: true }} }} }}\n");
    let db = project(&format!("{GAME}{format}")).database("mini");
    for (deck, wanted) in [
        ("1 5", &[][..]),
        ("1 4; 1 5; [spare]; 9 3", &[]),
        ("2 1", &[]),
        ("1 3", &[r#"pair: "Toad" cannot be alone in Lead"#]),
        ("1 1; 1 5", &[r#"pair: "Heron" and "Ember Queen" cannot share Lead"#]),
        ("2 5", &[r#"pair: "Ember Queen" and "Ember Queen" cannot share Lead"#]),
    ] {
        assert_eq!(broken(&db, &format!("format: pair; [lead]; {deck}"), None), wanted, "{deck}");
    }
}

#[test]
fn a_violation_gives_its_numbers_and_names() {
    let db = project(GAME).database("mini");
    let deck: Deck = "format: strict\n2 1\n1 3\n1 5\n1 ? Heorn\n[lead]\n1 5".parse().unwrap();
    let found = db.deck_format(Some("strict")).unwrap().check(&deck, None);
    let facts = found.iter().map(|violation| {
        (violation.rule(), violation.count(), violation.allowed(), violation.names().join(" "))
    });
    assert_eq!(
        Vec::from_iter(facts),
        [
            ("unknown-card", None, None, "Heorn".into()),
            ("size", Some(6), Some(5..=5), String::new()),
            ("zone", None, None, "lead".into()),
            ("copies", Some(2), Some(0..=1), String::new()),
            ("banned", Some(1), Some(0..=0), String::new()),
            ("copies", Some(2), Some(0..=1), String::new()),
            ("within", None, None, "blue".into()),
        ]
    );
}

#[test]
fn removing_takes_copies_of_one_card_and_artwork_from_one_zone() {
    let mut deck: Deck = "2 1\n1 1/1\n1 1\n1 ? Toad\n[lead]\n1 1".parse().unwrap();
    let herons = |count| DeckEntry::new("Main", count, Some(1.into()), "");
    assert_eq!([2, 5, 1].map(|count| deck.remove(&herons(count))), [2, 1, 0]);
    assert_eq!(deck.remove(&DeckEntry::new("main", 1, None, "Toad")), 1);
    assert_eq!(deck.to_string(), "[main]\n1 1/1\n\n[lead]\n1 1\n");
}
