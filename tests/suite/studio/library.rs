//! The gallery's routes: searches, charts, languages, and following saves.

use super::{CARD_FILE, CARDS, CHOICES, Served};
use cardpress_runtime::ArtChoices;
use serde_json::json;

#[test]
fn a_search_is_filtered_sorted_and_explained() {
    let served = Served::start();
    assert_eq!(served.search("", 0), json!([1, 2, 3]));
    assert_eq!(served.search("q=heron+or+swift&filter=has:text", 0), json!([1]));
    assert_eq!(served.search("q=order:name", 0), json!([2, 1, 3]));
    assert_eq!(served.search("q=text:wades+order:name&order=-name", 0), json!([1, 2]));
    assert_eq!(
        served.get("/api/search?game=mini&q=%C3%A9+txet:x").json(400),
        json!({ "message": "`txet` is not a field", "hint": "did you mean `text`?", "span": [2, 6] })
    );
    let card = served.get("/api/card?game=mini&id=2").json(200);
    assert_eq!(card["place"], format!("{CARD_FILE}:2"));
    assert_eq!(served.get("/api/card?game=mini&id=9").status, 404);
}

#[test]
fn a_save_changes_one_stamp_and_an_error_keeps_the_cards() {
    let served = Served::start();
    let before = served.search("", 2);
    served.sandbox.write(CARD_FILE, CARDS.replace("Swift", "Martin"));
    served.game_once(|game| game["edit"]["id"] == 3 && game["errors"] == 0);
    let after = served.search("", 2);
    assert_eq!([0, 1, 2].map(|row| before[row] == after[row]), [true, true, false]);

    served.sandbox.write(CARD_FILE, CARDS.replace("name: Swift", "name: Swift, txet: Flies."));
    let game = served.game_once(|game| game["errors"] == 1);
    assert!(game["diagnostics"][0]["rendered"].as_str().unwrap().contains("txet: Flies."));
    assert_eq!(served.search("", 1), json!(["Heron", "Avocet", "Martin"]));
    assert_eq!(served.get("/api/picture?game=mini&id=3&width=200").status, 200);
    assert_eq!(served.get("/api/picture?game=mini&id=3&width=1600").status, 409);
}

#[test]
fn an_art_choice_joins_those_in_the_file_and_spares_a_bad_file() {
    let served = Served::start();
    let mut theirs = ArtChoices::new();
    theirs.set(77, 2);
    served.sandbox.write(CHOICES, theirs.to_string());
    served.choose_art(r#"{"art":1}"#, &served.host).json(200);
    let saved = ArtChoices::load(served.sandbox.path(CHOICES)).unwrap();
    assert_eq!((saved.get(1), saved.get(77)), (1, 2));
    assert_eq!(served.search("", 3), json!([1, 0, 0]));

    served.sandbox.write(CHOICES, "# mine\r\n001  1 # night\r\n77 2");
    served.choose_art(r#"{"art":0}"#, &served.host).json(200);
    assert_eq!(served.sandbox.text(CHOICES), "# mine\r\n001  0 # night\r\n77 2");

    for body in [r#"{"art":2}"#, r#"{"art":-1}"#, "[]", "{"] {
        assert_eq!(served.choose_art(body, &served.host).status, 400, "{body}");
    }
    served.sandbox.write(CHOICES, "half a merge\n");
    served.game_once(|game| game["warnings"] == 1);
    served.choose_art(r#"{"art":0}"#, &served.host).json(409);
    assert_eq!(served.sandbox.text(CHOICES), "half a merge\n");
}

#[test]
fn charts_count_the_cards_of_the_search() {
    let served = Served::with_looks();
    let span = |params| served.get(&format!("/api/stats?game=mini&{params}")).json(200)[0].clone();
    assert_eq!(span("")["mean"], 135.0);
    assert_eq!(
        span("q=heron")["curve"],
        json!([{ "label": "200", "count": 1, "query": "span=200" }])
    );
    assert_eq!(span("filter=span%3C100")["median"], 70.0);
    assert!(served.get("/api/stats?game=mini&q=spam:1").json(400)["hint"].is_string());
}

#[test]
fn each_route_speaks_the_language_that_is_asked_for() {
    let served = Served::start();
    served
        .sandbox
        .replace("cards-src/mini/lang/fr/game.yaml", "fields: { text: { label: Texte } }");
    served.sandbox.replace("cards-src/mini/lang/fr/cards.yaml", "- { id: 1, name: Aigrette }");
    served.game_once(|game| {
        game["built"]["languages"][1]["fields"].to_string().contains("Texte")
            && served.heron("lang=fr")["name"] == "Aigrette"
    });
    assert_eq!(served.search("lang=fr&q=aigrette", 0), json!([1]));
    assert_eq!(served.search("q=aigrette", 0), json!([]));
    for width in [200, 1600] {
        let path = format!("/api/picture?game=mini&id=1&width={width}");
        assert!(served.get(&path).picture() != served.get(&format!("{path}&lang=fr")).picture());
    }
    served.get("/api/search?game=mini&lang=xx").json(400);
}
