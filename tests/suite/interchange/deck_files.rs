//! Other tools' decks and ban lists.

use crate::support::{Sandbox, shared, square, utf16};
use cardpress_interchange::deck;
use cardpress_runtime::{Database, Deck};
use std::collections::BTreeMap;

fn project() -> Sandbox {
    let sandbox = Sandbox::mini();
    let game = "fields: { text: text, art: art }\ndecks: { duel: { zones: { main: { min: 3 }, extra: {}, side: {} }, copies: 3 } }";
    sandbox.write("cards-src/mini/game.yaml", game);
    let cards = "[{ id: 89631139, name: Heron }, { id: 36996508, name: 'Toad & <Co>' }, { id: 44508094, name: Séance }, { id: 5318639, faces: [{ name: Cub }, { name: Bear }] }]";
    sandbox.write("cards-src/mini/a.yaml", cards);
    sandbox
}

/// The copies of each card in each zone. An unknown card goes by its name.
fn cards(deck: &Deck) -> BTreeMap<(String, String), u32> {
    let mut all = BTreeMap::new();
    for entry in &deck.entries {
        let card = entry.id.map_or(entry.name.clone(), |id| id.to_string());
        *all.entry((entry.zone.clone(), card)).or_default() += entry.count;
    }
    all
}

#[track_caller]
fn converts_there_and_back(db: &Database, deck: &Deck, formats: &[&str], name: &str) {
    for format in formats {
        let (text, _) = deck::write(db, deck, format).unwrap();
        assert_eq!(
            cards(&deck::read(db, text.as_bytes(), name).unwrap()),
            cards(deck),
            "{name} as {format}"
        );
    }
}

#[test]
fn a_deck_is_the_same_in_every_format() {
    let (sandbox, url) = (project(), "ydke://o6lXBZyFNAI=!viOnAg==!7ydRAA==!");
    let ydk = sandbox.run(&["deck", "convert", "mini", url, "--to", "ydk"]).ok().out;
    assert!(
        ydk.ends_with("#main\n89631139\n36996508\n#extra\n44508094\n!side\n5318639\n"),
        "{ydk}"
    );
    let db = sandbox.database("mini");
    let deck = deck::read(&db, ydk.as_bytes(), "a.ydk").unwrap();
    assert_eq!(deck::write(&db, &deck, "ydke").unwrap().0.trim(), url);
    converts_there_and_back(
        &db,
        &deck,
        &["deck", "ydk", "ydke", "arena", "mtgo", "dek", "cod"],
        "a.ydk",
    );
}

#[test]
fn the_id_after_a_cards_is_its_second_artwork_only_if_it_has_one() {
    let sandbox = project();
    sandbox.write("assets-src/mini/art/day.svg", square("gold"));
    sandbox.write("assets-src/mini/art/night.svg", square("navy"));
    sandbox.edit("cards-src/mini/a.yaml", "Heron", "Heron, art: [day.svg, night.svg]");
    let (db, ids) = (sandbox.database("mini"), "#main\n89631140\n89631141\n#extra\n!side\n");
    let deck = deck::read(&db, ids.as_bytes(), "a.ydk").unwrap();
    assert_eq!(deck.to_string(), "[main]\n1 89631139/1 Heron\n1 89631141\n");
    assert!(deck::write(&db, &deck, "ydk").unwrap().0.ends_with(ids));
}

#[test]
fn a_typed_list_is_read_however_it_was_saved() {
    let db = project().database("mini");
    let typed = "// Name: Fens\n2x Heron (FEN) 12\n1 Séance\n1 Heorn\nSB: 2 Cub\n";
    let wanted = cards(&"2 89631139\n1 44508094\n1 ? Heorn\n[side]\n2 5318639".parse().unwrap());
    let utf16 = utf16(&typed.replace('\n', "\r\n"));
    for bytes in [typed.into(), utf16, Vec::from_iter(typed.chars().map(|c| c as u8))] {
        let deck = deck::read(&db, &bytes, "a.txt").unwrap();
        assert_eq!(cards(&deck), wanted);
        converts_there_and_back(
            &db,
            &deck,
            &["deck", "ydk", "arena", "mtgo", "dek", "cod"],
            "a.txt",
        );
        assert!(
            deck::write(&db, &deck, "cod").unwrap().1[0]
                .message()
                .contains("did you mean \"Heron\"?")
        );
        assert!(deck::write(&db, &deck, "ydke").is_err());
    }
}

#[test]
fn a_name_that_starts_with_a_number_is_no_id() {
    let sandbox = project();
    sandbox.write("cards-src/mini/b.yaml", "- { id: 5, name: 7 Herons }");
    let deck = deck::read(&sandbox.database("mini"), b"2 7 Herons\n", "a.txt").unwrap();
    assert_eq!(deck.to_string(), "[main]\n2 5 7 Herons\n");
}

#[test]
fn check_names_each_broken_rule_and_reads_ban_lists() {
    let sandbox = project();
    let check = |more: &[&str]| {
        let run = sandbox.run(&[&["deck", "check", "mini", "a.txt"], more].concat());
        (run.code, run.out + &run.err)
    };
    sandbox.write("a.txt", "3 Heron\n");
    assert_eq!(check(&[]).0, 0);
    sandbox.write("a.txt", "[main]\n3 89631139\n[Tokens]\n9 89631139\n");
    assert!(matches!(check(&[]), (0, said) if said.contains("not played")));
    sandbox.write("a.txt", "3 Heron\n");
    sandbox.write(
        "cards-src/mini/decks/lflist.conf",
        "!Spring\n89631139 1 --Heron\n!Toads\n$whitelist\n36996508 3\n",
    );
    assert!(matches!(check(&[]), (1, said) if said.contains("Spring allows 1")));
    sandbox.write("a.txt", "2 Heron\n");
    let (code, said) = check(&["--list", "Toads"]);
    assert!(
        code == 1 && said.contains("Toads does not allow \"Heron\"") && said.contains("at least 3"),
        "{said}"
    );
}

#[test]
fn no_card_is_lost_to_a_heading_and_no_deck_to_an_export() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/a.yaml", "[{ id: 1, name: Skiff }, { id: 2, name: Fox }]");
    sandbox.write("a.txt", "2 Skiff\n\nheron\n\nTokens\nCreatures (1)\n1 Fox\n");
    let converted = sandbox.run(&["deck", "convert", "mini", "a.txt", "--to", "deck"]).ok().out;
    assert!(
        converted.contains("1 ? heron") && converted.contains("[tokens]\n1 2 Fox"),
        "{converted}"
    );
    sandbox.write("b.txt", "Deck\n1 Skiff\n\nMaybeboard\n9 Fox\n1 Goblin\n");
    let export = |out| sandbox.run(&["export", "csv", "mini", "--deck", "b.txt", "--out", out]);
    assert!(export("b.csv").ok().out.contains("1 card"));
    export("b.txt").fails_with(&["a file that this command reads"]);
}

#[test]
fn a_deck_in_an_older_encoding_names_the_guess_or_takes_the_one_given() {
    let sandbox = Sandbox::mini();
    let cards = "[{ id: 1, name: Серая цапля }, { id: 2, name: Żółć }]";
    sandbox.write("cards-src/mini/a.yaml", cards);
    sandbox.write("ru.txt", encoding_rs::WINDOWS_1251.encode("2 Серая цапля\r\n").0);
    sandbox.write("pl.txt", encoding_rs::WINDOWS_1250.encode("2 Żółć\r\n").0);
    let convert =
        |more: &[&str]| sandbox.run(&[&["deck", "convert", "mini", "--to", "deck"], more].concat());
    let guessed = convert(&["ru.txt"]).ok().says(&["ru.txt", "read as windows-1251", "--encoding"]);
    assert_eq!(guessed.out, "[main]\n2 1 Серая цапля\n");
    let told = convert(&["pl.txt", "--encoding", "windows-1250"]).ok();
    assert_eq!((&*told.out, &*told.err), ("[main]\n2 2 Żółć\n", ""));
    convert(&["pl.txt", "--encoding", "polish"]).says(&["use one such as windows-1252"]);
    let export = "export csv mini --deck pl.txt --encoding cp1250 --out a.csv --deny-warnings";
    sandbox.run(&Vec::from_iter(export.split(' '))).ok();
    assert!(sandbox.text("a.csv").contains("Żółć"));
}

#[test]
fn out_replaces_no_workbook_and_no_deck_with_another_kind_of_file() {
    let (sandbox, deck) = (project(), "cards-src/mini/decks/fens.deck");
    sandbox.write(deck, "3 89631139\n");
    sandbox.write("book.xlsx", "kept");
    sandbox.write("a.txt", "1 Heron\n");
    let run = |line: &str, out| sandbox.run(&Vec::from_iter(line.split(' ').chain(["--out", out])));
    for line in ["export csv mini", "export pdf mini", "deck convert mini a.txt --to ydk"] {
        run(line, deck).fails_with(&["`--out` names a deck"]);
        run(line, "book.xlsx").fails_with(&["`--out` names a workbook"]);
    }
    run("export csv mini", "new.xlsx").fails_with(&["a spreadsheet opens a .csv file"]);
    assert_eq!([sandbox.text(deck), sandbox.text("book.xlsx")], ["3 89631139\n", "kept"]);
    run("deck convert mini a.txt --to deck", deck).ok();
    assert_eq!(sandbox.text(deck), "[main]\n1 89631139 Heron\n");
}

#[test]
fn a_cod_has_the_comments_that_cockatrice_expects_after_its_name() {
    let (text, _) =
        deck::write(&project().database("mini"), &"1 89631139".parse().unwrap(), "cod").unwrap();
    assert!(
        text.contains("</deckname>\n  <comments></comments>\n  <zone name=\"main\">"),
        "{text}"
    );
}

/// Imports a game's pool, and converts each of its real decks there and back.
fn pool_with_its_decks(game: &str, count: usize) -> Database {
    let sandbox = Sandbox::empty();
    sandbox.run(&["init", game, "--empty"]).ok();
    sandbox.write(&format!("assets-src/{game}/layout.yaml"), "size: [63, 88]\nmax_width: 63\n");
    sandbox
        .run(&["import", game, shared(&format!("corpus/{game}/pool.jsonl")).to_str().unwrap()])
        .ok();
    let (db, mut decks) = (sandbox.database(game), Vec::new());
    for entry in shared(&format!("corpus/{game}/decks")).read_dir().unwrap().map(Result::unwrap) {
        let (name, bytes) =
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap());
        let lines = bytes.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"ydke"));
        let parts = if name == "ydke-urls.txt" { lines.collect() } else { vec![&bytes[..]] };
        decks.extend(
            parts.into_iter().map(|part| (deck::read(&db, part, &name).unwrap(), name.clone())),
        );
    }
    assert_eq!(decks.len(), count);
    for (deck, name) in &decks {
        let unknown = deck.entries.iter().filter(|entry| entry.card(&db).is_none()).count();
        let broken = db.deck_format(None).unwrap().check(deck, None);
        assert_eq!(
            broken.iter().filter(|violation| violation.rule() == "unknown-card").count(),
            unknown,
            "{name}"
        );
        assert!(unknown < deck.entries.len(), "{name}");
        // The pool has no pictures, so it lacks the ids of alternate artworks. It lacks no card.
        for entry in deck.entries.iter().filter(|_| name == "ydke-urls.txt") {
            let id = entry.id.unwrap().get();
            assert!((id - 2..=id).any(|id| db.card(id).is_some()), "{id}");
        }
        converts_there_and_back(&db, deck, &deck::formats(&db), name);
    }
    db
}

#[test]
#[ignore = "needs ../shared"]
fn real_mtg_decks_convert_there_and_back() {
    pool_with_its_decks("mtg", 12);
}

#[test]
#[ignore = "needs ../shared"]
fn real_ygo_decks_convert_and_real_ban_lists_apply() {
    let db = pool_with_its_decks("ygo", 9);
    let lists = ["0TCG", "GOAT"].map(|name| {
        let bytes =
            std::fs::read(shared(&format!("corpus/ygo/lflist/{name}.lflist.conf"))).unwrap();
        deck::ban_lists(&bytes, name).unwrap().remove(0)
    });
    // The last is on neither list, and the second list is a whitelist.
    for (id, limits) in [
        (55144522, [0, 1]),
        (33396948, [1, 1]),
        (12580477, [3, 0]),
        (5318639, [3, 1]),
        (14558127, [3, 0]),
    ] {
        for (list, limit) in lists.iter().zip(limits) {
            for count in 1..=4 {
                let deck = format!("1 {id}\n[side]\n{}", format!("1 {id}\n").repeat(count - 1))
                    .parse()
                    .unwrap();
                let broken = db.deck_format(None).unwrap().check(&deck, Some(list));
                let rules = Vec::from_iter(
                    broken.iter().map(|violation| violation.rule()).filter(|rule| *rule != "size"),
                );
                let wanted =
                    (count > limit).then_some(if limit == 0 { "banned" } else { "copies" });
                assert_eq!(rules, Vec::from_iter(wanted), "{count} of {id} in {}", list.name);
            }
        }
    }
}
