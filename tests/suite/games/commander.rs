//! The deck formats of `mtg`, and the ways in which other tools mark a commander.

use crate::support::{Sandbox, shared};
use cardpress_interchange::deck;
use cardpress_runtime::{Database, Deck};
use std::sync::LazyLock;

const CARDS: &str = r#"
- { id: 1, name: Red Chief, cost: "{R}", type: Legendary Creature — Goblin }
- { id: 2, name: Mountain, type: Basic Land — Mountain, text: "({T}: Add {R}.)" }
- { id: 3, name: Island, type: Basic Land — Island, text: "({T}: Add {U}.)" }
- { id: 4, name: Wastes, type: Basic Land }
- { id: 5, name: Spark, cost: "{R}", type: Instant }
- { id: 6, name: Tin Ring, cost: "{1}", type: Artifact }
- { id: 7, name: Sky Barge, type: Legendary Artifact — Vehicle, power: 5, toughness: 5 }
- id: 8
  layout: transform
  faces: [{ name: Old Chapel, type: Land }, { name: Old Fiend, type: Legendary Creature — Demon }]
- { id: 9, name: Pet Ooze, type: Legendary Creature — Ooze, text: Companion — Play only lands. }
- { id: 10, name: Ash, type: Legendary Creature — Elf, text: Partner }
- { id: 11, name: Elm, type: Legendary Creature — Elf, text: Partner }
- { id: 12, name: "Pip, the Small", type: Legendary Creature — Mouse, text: Partner with Tod }
- { id: 13, name: Tod, type: Legendary Creature — Fox, text: "Partner with Pip, the Small" }
- { id: 14, name: Kit, type: Legendary Creature — Fox, text: Partner with Vix }
- { id: 15, name: Pupil, type: Legendary Creature — Human, text: Choose a Background }
- { id: 16, name: Fen Born, type: Legendary Enchantment — Background }
- { id: 17, name: Jo, type: Legendary Creature — Human, text: Partner—Friends forever }
- { id: 18, name: Mo, type: Legendary Creature — Human, text: Friends forever }
- { id: 19, name: Aide, type: Legendary Creature — Human, text: Doctor's companion }
- { id: 20, name: The Locum, type: Legendary Creature — Time Lord Doctor }
- { id: 21, name: Dark Plot, type: Scheme }
- { id: 22, name: Twin Horror, type: Legendary Creature — Horror, melded: true }
- { id: 23, name: Sage, type: Legendary Planeswalker — Sage, text: Sage can be your commander. }
- { id: 24, name: Seer, type: Legendary Planeswalker — Seer }
- { id: 25, name: Banker, type: Legendary Creature — Human, text: Sacrifice a Partnership. }
"#;
const LAYOUT: &str = "size: [63, 88]\nmax_width: 63\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("cards-src/mtg/game.yaml", include_str!("../../../cards-src/mtg/game.yaml"));
    sandbox.write("assets-src/mtg/layout.yaml", LAYOUT);
    sandbox.write("cards-src/mtg/cards.yaml", CARDS);
    sandbox
}

static DB: LazyLock<Database> = LazyLock::new(|| project().database("mtg"));

fn read(text: &str) -> Deck {
    deck::read(&DB, text.as_bytes(), "a.txt").unwrap()
}

fn names<'a>(deck: &'a Deck, zone: &'a str) -> Vec<&'a str> {
    deck.zone(zone).map(|entry| &*entry.name).collect()
}

/// The kinds of rule that a deck breaks, in the format that it is read as.
fn broken(db: &Database, deck: &Deck) -> Vec<&'static str> {
    let format = db.deck_format(deck.format.as_deref()).unwrap();
    format
        .check(&deck::played(deck, [format]), None)
        .iter()
        .map(|violation| violation.rule())
        .collect()
}

/// The rules that these commanders break, with lands of no colour.
fn led_by(commanders: &[&str]) -> Vec<&'static str> {
    let lines = String::from_iter(commanders.iter().map(|name| format!("1 {name}\n")));
    broken(&DB, &read(&format!("Commander\n{lines}\nDeck\n{} Wastes\n", 100 - commanders.len())))
}

#[test]
fn a_commander_is_found_however_its_list_marks_it() {
    let cod = |about: &str| {
        format!(
            r#"<cockatrice_deck version="1">{about}<zone name="main">
            <card number="99" name="Mountain"/><card number="1" name="Red Chief"/>
            </zone></cockatrice_deck>"#
        )
    };
    for text in [
        "1x Red Chief (abc) 1 [Commander{top}]\n99x Mountain (abc) 2 [Land]\n",
        "99 Mountain\n1 Red Chief #!Commander\n",
        "#!Commander\n1 Red Chief\n\n99 Mountain\n",
        "1 Red Chief *CMDR*\n99 Mountain\n",
        "1 Red Chief\n\n99 Mountain\n",
        "99 Mountain\n\n1 Red Chief\n",
        &cod("<comments>Format: EDH\nCDR: Red Chief\nAlt CDR: Ash</comments>"),
        &cod(r#"<bannerCard providerId="">Red Chief</bannerCard>"#),
    ] {
        let deck = read(text);
        assert_eq!(deck.format.as_deref(), Some("commander"), "{text}");
        assert_eq!(
            [names(&deck, "commander"), names(&deck, "main")],
            [["Red Chief"], ["Mountain"]]
        );
        assert!(broken(&DB, &deck).is_empty(), "{text}");
    }
    // A banner is only a picture, on a deck of any other size.
    let sixty = read(&cod("<bannerCard>Red Chief</bannerCard>").replace("99", "59"));
    assert_eq!((sixty.format.as_deref(), names(&sixty, "main").len()), (None, 2));
}

#[test]
fn the_categories_of_a_line_give_its_zone() {
    let deck = read(
        "1x Red Chief (m13) 138 [Commander{top}]\n\
         1x Tin Ring (c21) 263 *F* [Ramp]\n\
         1x Ash (m10) 146 [Maybeboard{noDeck}{noPrice},Removal]\n\
         1x Spark (m21) 159 [Sideboard]\n\
         98x Mountain (neo) 299 [Land] ^Have,#37d67a^\n",
    );
    assert_eq!(
        ["commander", "main", "side", "maybe"].map(|zone| names(&deck, zone).join(", ")),
        ["Red Chief", "Tin Ring, Mountain", "Spark", "Ash"]
    );
}

#[test]
fn check_says_which_format_and_commander_it_chose() {
    let sandbox = project();
    sandbox.write("a.txt", "1 Red Chief\n\n99 Mountain\n");
    let run = sandbox.run(&["deck", "check", "mtg", "a.txt"]).ok();
    assert_eq!(run.out, "legal in Commander\n");
    run.says(&["read as a Commander deck, with \"Red Chief\" in `commander`"]);
}

#[test]
fn a_basic_land_type_gives_its_colour_identity() {
    assert_eq!(broken(&DB, &read("Commander\n1 Red Chief\n\nDeck\n99 Island\n")), ["within"]);
    assert_eq!(DB.card(3).unwrap().get("identity").unwrap().to_string(), "Blue");
}

#[test]
fn a_commander_is_judged_by_its_front() {
    for name in ["Red Chief", "Sky Barge", "Sage"] {
        assert_eq!(led_by(&[name]), [""; 0], "{name}");
    }
    for name in ["Old Chapel", "Seer", "Twin Horror", "Tin Ring"] {
        assert_eq!(led_by(&[name]), ["zone"], "{name}");
    }
    assert_eq!(led_by(&["Fen Born"]), ["pair"]);
}

#[test]
fn two_commanders_must_be_partners_of_one_kind() {
    let pip = "Pip, the Small";
    for [a, b] in
        [["Ash", "Elm"], [pip, "Tod"], ["Pupil", "Fen Born"], ["Jo", "Mo"], ["Aide", "The Locum"]]
    {
        assert_eq!([led_by(&[a, b]), led_by(&[b, a])], [[""; 0]; 2], "{a} and {b}");
    }
    for pair in [
        ["Ash", "Red Chief"],
        ["Ash", "Tod"],
        ["Ash", "Jo"],
        ["Ash", "Fen Born"],
        ["Ash", "Banker"],
        ["Kit", "Tod"],
        ["Aide", "Ash"],
    ] {
        assert_eq!(led_by(&pair), ["pair"], "{pair:?}");
    }
}

#[test]
fn a_companion_is_outside_the_hundred_cards() {
    let with = |companion: &str| {
        read(&format!("Commander\n1 Red Chief\n\nCompanion\n1 {companion}\n\nDeck\n99 Mountain\n"))
    };
    assert_eq!(broken(&DB, &with("Pet Ooze")), [""; 0]);
    assert_eq!(broken(&DB, &with("Spark")), ["zone"]);
    for format in ["deck", "arena", "cod"] {
        let (text, warnings) = deck::write(&DB, &with("Pet Ooze"), format).unwrap();
        let back = read(&text);
        assert_eq!(
            [names(&back, "commander"), names(&back, "side")],
            [["Red Chief"], ["Pet Ooze"]]
        );
        assert!(warnings.is_empty(), "{format}: {warnings:?}");
    }
}

#[test]
fn a_scheme_or_the_result_of_a_meld_is_in_no_deck() {
    for (name, wanted) in [("Spark", &[][..]), ("Dark Plot", &["zone"]), ("Twin Horror", &["zone"])]
    {
        assert_eq!(broken(&DB, &read(&format!("4 {name}\n56 Mountain\n"))), wanted, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_commander_decks_are_judged_by_the_rules() {
    let sandbox = project();
    sandbox.write("cards-src/mtg/cards.yaml", "[]");
    sandbox.run(&["import", "mtg", shared("corpus/mtg/pool.jsonl").to_str().unwrap()]).ok();
    let db = sandbox.database("mtg");
    let read = |path: &str| deck::read(&db, &std::fs::read(shared(path)).unwrap(), path).unwrap();
    for (path, commander) in [
        ("corpus/mtg/decks/edh-Enter-The-Dungeon.cod", "Sefris of the Hidden Ways"),
        ("corpus/mtg/decks/edh-Pirates.cod", "Admiral Brass, Unsinkable"),
        ("cases/decks/archidekt.txt", "Krenko, Mob Boss"),
    ] {
        let deck = read(path);
        assert_eq!(deck.format.as_deref(), Some("commander"), "{path}");
        assert_eq!(names(&deck, "commander"), [commander]);
    }
    for (name, wanted) in [("vehicle", &[][..]), ("companion", &[]), ("back-face", &["zone"])] {
        assert_eq!(broken(&db, &read(&format!("cases/decks/{name}.txt"))), wanted, "{name}");
    }
    assert_eq!(db.search("melded:yes").unwrap().len(), 6);
}
