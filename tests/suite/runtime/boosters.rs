//! A game's `packs`: their odds, their seeds, their mistakes, and `cardpress pack`.

use crate::support::{Sandbox, prints, samples, shared};
use cardpress_runtime::{Card, Database, Deck, Error};
use std::collections::{BTreeMap, BTreeSet};

const GAME: &str = "cards-src/mini/game.yaml";
/// `packs` starts on the line after these three.
const FIELDS: &str = "\
fields:
  tier: { type: enum, values: [low, mid, top, unused], default: low }
  text: rich text
";
const LAYOUT: &str = "\
size: [20, 28]
max_width: 20
print: [63mm, 88mm]
elements: [{ fill: white }]
";
const PACKS: &str = "\
packs:
  booster:
    - { count: 3, from: tier:low }
    - { count: 2, from: { tier:low: 2.5, tier:mid: 1.5 } }
    - from: { tier:mid: 7, tier:top: 1 }
  any: { count: 12 }
";

/// Cards 1 to 6 are `low`, 7 to 9 are `mid`, and 10 is `top`.
fn project(packs: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(GAME, format!("{FIELDS}{packs}"));
    sandbox.write("assets-src/mini/layout.yaml", LAYOUT);
    let card = |id| format!("- {{ id: {id}, name: Card {id}, tier: {} }}\n", tier(id));
    sandbox.write("cards-src/mini/a.yaml", String::from_iter((1..=10).map(card)));
    sandbox
}

fn tier(id: u32) -> &'static str {
    match id {
        1..=6 => "low",
        7..=9 => "mid",
        _ => "top",
    }
}

fn ids(cards: &[Card<'_>]) -> Vec<u32> {
    cards.iter().map(|card| card.id().get()).collect()
}

fn copies(deck: &str) -> u32 {
    deck.parse::<Deck>().unwrap().entries.iter().map(|entry| entry.count).sum()
}

/// Whether a count of 100,000 tries is within 4.5 standard deviations of what its odds predict.
fn fits(found: u32, odds: f64) -> bool {
    (f64::from(found) - 1e5 * odds).abs() <= 4.5 * (1e5 * odds * (1.0 - odds)).sqrt()
}

#[test]
fn over_100_000_packs_each_slot_keeps_to_its_weights() {
    let db = project(PACKS).database("mini");
    let booster = db.booster(None).unwrap();
    let of_one_seed = Vec::from_iter(booster.open_many(1).take(100_000).map(|cards| ids(&cards)));
    let of_each_seed = Vec::from_iter((0..100_000).map(|seed| ids(&booster.open(seed))));
    for packs in [of_one_seed, of_each_seed] {
        let mut seen = BTreeMap::<_, u32>::new();
        for pack in &packs {
            assert_eq!(BTreeSet::from_iter(pack).len(), 6, "{pack:?}");
            pack.iter().enumerate().for_each(|(at, &id)| *seen.entry((at, id)).or_default() += 1);
        }
        for at in 0..6 {
            let odds_of_tier = |name| match (at, name) {
                (0..=2, "low") => 1.0,
                (3 | 4, "low") => 2.5 / 4.0,
                (3 | 4, "mid") => 1.5 / 4.0,
                (5, "mid") => 7.0 / 8.0,
                (5, "top") => 1.0 / 8.0,
                _ => 0.0,
            };
            for name in ["low", "mid", "top"] {
                let cards = (1..=10).filter(|&id| tier(id) == name);
                let counts = Vec::from_iter(cards.map(|id| *seen.get(&(at, id)).unwrap_or(&0)));
                let (odds, total) = (odds_of_tier(name), counts.iter().sum());
                assert!(fits(total, odds), "card {at} was {name} {total} times");
                let each = odds / counts.len() as f64;
                assert!(counts.iter().all(|&count| fits(count, each)), "card {at}: {counts:?}");
            }
        }
        // The bound is tight enough to tell 7 to 1 from 8 to 1, and from 6 to 1.
        assert!(!fits(seen[&(5, 10)], 1.0 / 9.0) && !fits(seen[&(5, 10)], 1.0 / 7.0));
    }
}

/// These were worked out by a separate program, from the steps in `docs/decks.md`.
#[test]
fn a_seed_gives_the_same_cards_for_ever() {
    let db = project(PACKS).database("mini");
    let booster = db.booster(None).unwrap();
    let opened = Vec::from_iter(booster.open_many(7).take(3).map(|cards| ids(&cards)));
    assert_eq!(opened, [[1, 4, 2, 3, 6, 10], [4, 2, 5, 7, 3, 10], [3, 6, 2, 4, 1, 8]]);
    assert_eq!(ids(&booster.open(7)), opened[0]);
    assert_eq!(ids(&booster.open(u64::MAX)), [6, 3, 5, 7, 8, 9]);
}

#[test]
fn a_card_comes_twice_only_when_its_query_has_no_other() {
    let db = project(PACKS).database("mini");
    assert_eq!(Vec::from_iter(db.boosters()), ["booster", "any"]);
    for pack in db.booster(Some("Any")).unwrap().open_many(3).take(200) {
        assert_eq!((pack.len(), BTreeSet::from_iter(ids(&pack[..10])).len()), (12, 10));
    }
}

#[test]
fn the_command_prints_a_deck_that_the_others_read() {
    let sandbox = project(PACKS);
    let pool = sandbox.run(&["pack", "mini", "--count", "6", "--seed", "7"]).ok().out;
    assert!(pool.starts_with("# 6 packs of `booster`, opened with --seed 7\n"), "{pool}");
    assert_eq!(copies(&pool), 36);
    let from_blob = "pack build/mini.cards booster --count 6 --seed 7 --out pool.deck";
    sandbox.run(&Vec::from_iter(from_blob.split(' '))).ok();
    assert_eq!(sandbox.text("pool.deck"), pool);
    prints(&sandbox.run(&["deck", "check", "mini", "pool.deck"]).ok(), "legal");
    for format in ["pdf", "print", "tts"] {
        sandbox.run(&["export", format, "mini", "--deck", "pool.deck", "--out", format]).ok();
    }

    let lines = sandbox.run(&["pack", "mini", "--count", "2", "--seed", "7", "--json"]).ok().json();
    let db = sandbox.database("mini");
    let second = db.booster(None).unwrap().open_many(7).nth(1).unwrap();
    let listed = lines[1]["cards"].as_array().unwrap().iter().map(|card| card["id"].clone());
    assert_eq!(Vec::from_iter(listed), ids(&second));

    // No line of a deck holds more than 9,999 copies.
    assert_eq!(copies(&sandbox.run(&["pack", "mini", "--count", "30000"]).ok().out), 180_000);
    assert_eq!(sandbox.run(&["pack", "mini", "--count", "0"]).code, 2);
    sandbox.run(&["pack", "mini", "--out", GAME]).fails_with(&["`--out` names"]);
}

#[test]
fn a_seed_that_is_chosen_is_printed() {
    let sandbox = project(PACKS);
    let [first, second] = [(); 2].map(|()| sandbox.run(&["pack", "mini"]).ok().out);
    assert_ne!(first, second);
    let seed = first.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert_eq!(sandbox.run(&["pack", "mini", "--seed", seed]).ok().out, first);
}

#[test]
fn a_missing_pack_says_what_to_do() {
    project(PACKS).run(&["pack", "mini", "boster"]).fails_with(&["did you mean `booster`?"]);
    project(PACKS).run(&["pack", "mini", "6"]).fails_with(&["write `--count 6`"]);
    project("").run(&["pack", "mini"]).fails_with(&["has no packs", "packs: { booster:"]);
}

#[test]
fn a_query_that_no_card_matches_is_an_error_at_its_line() {
    let sandbox =
        project("packs:\n  a:\n    - from:\n        tier:top: 7\n        tier:unused: 1\n");
    for command in ["check", "build", "pack"] {
        let wanted = ["no card can fill", "`tier:unused`", "game.yaml:8:9", "`fallback`"];
        sandbox.run(&[command, "mini"]).fails_with(&wanted);
    }
    // A game that has no cards yet still builds.
    sandbox.write("cards-src/mini/a.yaml", "");
    sandbox.run(&["build", "--deny-warnings"]).ok();
    sandbox.run(&["pack", "mini"]).fails_with(&["no card can fill", "game.yaml:7:9"]);
    sandbox.run(&["pack", "build/mini.cards"]).fails_with(&["slot 1 of the pack `a`"]);
    assert!(matches!(sandbox.database("mini").booster(None), Err(Error::EmptySlot { .. })));
}

#[test]
fn a_fallback_stands_in_for_a_query_that_no_card_matches() {
    let sandbox = project("packs:\n  a:\n    from: tier:unused\n    fallback: tier:top\n");
    sandbox.run(&["build", "--deny-warnings"]).ok();
    let run = sandbox.run(&["pack", "mini"]).ok().says(&["no card matches `tier:unused`"]);
    prints(&run, "[main]\n1 10 Card 10\n");
    sandbox.edit(GAME, "tier:top", "id>10");
    sandbox.run(&["pack", "mini"]).fails_with(&["none matches `id>10`", "game.yaml:7:15"]);
}

#[test]
fn a_build_and_a_booster_read_faces_and_keywords_alike() {
    let cards = "
- { id: 1, name: Owl, text: '[[Soar 2]] high' }
- { id: 2, faces: [{ name: Day, tier: mid }, { name: Night, tier: top }] }
";
    let queries = r#"['keyword:soar', 'text:"soar 2 high"', 'tier:mid tier:top', 'front:(day)']"#;
    let sandbox = project(&format!(
        "keywords: {{ Soar: {{ takes: n }} }}\npacks: {{ a: {{ from: {queries} }} }}"
    ));
    sandbox.write("cards-src/mini/a.yaml", cards);
    sandbox.run(&["pack", "mini"]).ok();
    sandbox.edit(GAME, "front:(day)", "front:(tier:top)");
    sandbox.run(&["check"]).fails_with(&["none matches `front:(tier:top)`"]);
}

#[test]
fn each_mistake_in_a_pack_is_named() {
    let many = String::from_iter((0..257).map(|number| format!("id>-{number}, ")));
    for (slots, wanted) in [
        ("", "this pack has no slots"),
        ("[tier:low]", "a slot says how many cards"),
        ("[{}]", "a slot says how many cards"),
        ("{ cuont: 1 }", "did you mean `count`?"),
        ("{ count: 0 }", "from 1 to 1000"),
        ("{ count: 99999999999 }", "from 1 to 1000"),
        ("[{ count: 1000 }, { count: 1 }]", "over the limit of 1000 cards"),
        (&format!("{{ from: [{many}] }}"), "over the limit of 256 queries"),
        ("{ from: {} }", "this slot has no query"),
        ("{ from: teir:low }", "did you mean `tier`?"),
        ("{ from: { tier: low } }", "write `from: \"tier:low\"`"),
        ("{ from: { id: 3 } }", "write `from: \"id:3\"`"),
        ("{ from: [tier:low: 7] }", "queries in a list have no weights"),
        ("{ from: { tier:low } }", "this query has no weight"),
        ("{ from: { tier:low: 0 } }", "from 0.000001 to 1000000"),
        ("{ from: { tier:low: 5% } }", "`5%` is not a number"),
        ("{ from: { tier:low: 1, tier:low: 2 } }", "is given twice"),
        ("{ count: 1 }\n  A: { count: 1 }", "there is already a pack `A`"),
    ] {
        let sandbox = project(&format!("packs:\n  a: {slots}\n"));
        sandbox.run(&["check"]).fails_with(&[wanted, "game.yaml:"]);
    }
}

#[test]
fn rename_and_editors_know_the_keys() {
    let packs = format!("{PACKS}  more: {{ from: [tier:low, tier:unused], fallback: tier:top }}\n");
    let sandbox = project(&packs);
    sandbox.run(&["rename", "mini", "tier", "grade"]).ok();
    assert!(sandbox.text(GAME).ends_with(&packs.replace("tier", "grade")));
    let schema: serde_json::Value =
        serde_json::from_str(&sandbox.text("build/game-schema.json")).unwrap();
    let slots = &schema["properties"]["packs"]["additionalProperties"]["anyOf"][0];
    assert_eq!(slots["items"]["$ref"], "#/definitions/slot");
    assert!(schema["definitions"]["slot"]["properties"]["from"].is_object());
}

/// Opens many boosters of a built-in game, and asserts that each is full and has no token.
fn assert_full_without_tokens(db: &Database, size: usize, tokens: &str) {
    let tokens = db.query(tokens).unwrap();
    for pack in db.booster(None).unwrap().open_many(1).take(2000) {
        assert_eq!(pack.len(), size);
        assert!(!pack.iter().any(|card| tokens.matches(card)), "{pack:?}");
    }
}

/// A built-in game with no cards, whose layout bakes at once.
fn bare(game: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", game, "--empty"]).ok();
    sandbox.write(&format!("assets-src/{game}/layout.yaml"), LAYOUT);
    sandbox
}

#[test]
fn the_built_in_packs_suit_small_sets() {
    assert_full_without_tokens(samples(), 9, "frame:token");
    let ygo = samples().booster(None).unwrap();
    assert_eq!(ygo.unmatched_queries().count(), 0);
    assert!(ygo.pool(1, 50).zone("extra").next().is_some());

    let sandbox = bare("mtg");
    let mut cards = String::from("- { id: 1, name: Elk, type: Creature, token: yes }\n");
    sandbox.write("cards-src/mtg/a.yaml", &cards);
    sandbox.run(&["build", "--deny-warnings"]).ok();
    sandbox.run(&["pack", "mtg"]).fails_with(&["no card can fill", "game.yaml:"]);
    cards += "- { id: 2, name: Fen, type: Land }\n- { id: 3, name: Tor, type: Land, rarity: rare }";
    sandbox.write("cards-src/mtg/a.yaml", &cards);
    assert_full_without_tokens(&sandbox.database("mtg"), 15, "token:yes");
}

#[test]
#[ignore = "needs ../shared"]
fn the_built_in_packs_suit_the_real_pools() {
    for (game, file, size, tokens) in [
        ("mtg", "corpus/mtg/pool.jsonl", 15, "token:yes"),
        ("ygo", "corpus/ygo/cdb/cards-2020.cdb", 9, "frame:token"),
    ] {
        let sandbox = bare(game);
        sandbox.run(&["import", game, shared(file).to_str().unwrap()]).ok();
        assert_full_without_tokens(&sandbox.database(game), size, tokens);
    }
}
