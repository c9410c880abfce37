//! The deck builder's routes.

use super::{Reply, Served};
use serde_json::{Value, json};

const GAME: &str = "
fields: { text: rich text, art: art, cost: integer }
decks:
  duel: { zones: { lead: { max: 1, holds: cost>8 }, main: { min: 2 }, side: {} }, copies: 2 }
";
const LAYOUT: &str =
    "{ size: [200, 280], print: [63mm, 88mm], elements: [{ name: a, fill: red }] }";
const CARDS: &str = "[{ id: 1, name: Heron, cost: 2 }, { id: 2, name: Queen, cost: 9 }]";
const DECKS: &str = "cards-src/mini/decks";
const FILE: &str = "cards-src/mini/decks/mine.deck";

fn served() -> Served {
    let sandbox = crate::support::Sandbox::mini();
    sandbox.write("cards-src/mini/game.yaml", GAME);
    sandbox.write("assets-src/mini/layout.yaml", LAYOUT);
    sandbox.write("cards-src/mini/cards.yaml", CARDS);
    Served::of(sandbox)
}

fn send(served: &Served, request: &str, body: Value) -> Reply {
    served.send_from(&served.host, request, &body.to_string())
}

fn save(served: &Served, file: &str, text: &str, version: &Value) -> Reply {
    let request = format!("PUT /api/deck?game=mini&file={file}");
    send(served, &request, json!({ "text": text, "version": version }))
}

#[test]
fn edits_follow_the_format_and_keep_unknown_cards() {
    let served = served();
    let edit = |deck: &Value, edit: Value| {
        let body = json!({ "text": deck["text"], "edit": edit });
        send(&served, "POST /api/deck?game=mini", body).json(200)
    };
    let mut deck = edit(&json!({ "text": "" }), json!({ "do": "add", "id": 1 }));
    assert_eq!(deck["broken"][0]["message"], "Main has 1 card, and needs at least 2");
    for id in [1, 2] {
        deck = edit(&deck, json!({ "do": "add", "id": id }));
    }
    assert_eq!(deck["text"], "[main]\n2 1 Heron\n\n[lead]\n1 2 Queen\n");
    assert_eq!(deck["broken"], json!([]));
    assert_eq!(deck["curves"][0]["curve"][0]["count"], 2);

    deck = edit(&deck, json!({ "do": "paste", "text": "2 Heron\n1 Dodo" }));
    deck = edit(&deck, json!({ "do": "move", "id": 1, "zone": "main", "art": 0, "to": "side" }));
    deck = edit(&deck, json!({ "do": "remove", "id": 1 }));
    assert_eq!(deck["text"], "[main]\n1 ? Dodo\n\n[side]\n1 1 Heron\n");

    let strange = edit(&json!({ "text": "format: gone\n[attic]\n1 1" }), Value::Null);
    assert_eq!(strange["zones"][0]["lines"][0]["name"], "Heron");
    assert!(strange["broken"][0]["message"].as_str().unwrap().contains("gone"));
}

#[test]
fn tokens_and_a_maybeboard_are_kept_and_break_no_rule() {
    let served = served();
    let paste =
        json!({ "do": "paste", "text": "Deck\n2 Heron\nTokens\n5 Heron\nMaybeboard\n1 Dodo" });
    let post = |body| send(&served, "POST /api/deck?game=mini", body).json(200);
    let deck = post(json!({ "text": "", "edit": paste }));
    assert_eq!(deck["text"], "[main]\n2 1 Heron\n\n[tokens]\n5 1 Heron\n\n[maybe]\n1 ? Dodo\n");
    assert_eq!(deck["broken"], json!([]));
    assert_eq!(deck["zones"][3]["lines"][0]["count"], 5);
    let stray = post(json!({ "text": "2 1\n[Maybe]\n1 2\n[attic]\n1 2" }));
    assert_eq!(stray["broken"].as_array().unwrap().len(), 1);
    assert!(stray["broken"][0]["message"].as_str().unwrap().contains("attic"));
}

#[test]
fn a_file_that_changed_meanwhile_is_left_as_it_is() {
    let served = served();
    let first = save(&served, "mine", "1 1", &Value::Null).json(200);
    assert_eq!(served.get("/api/decks?game=mini").json(200), json!(["mine"]));
    save(&served, "mine", "2 1", &Value::Null).json(409);

    served.sandbox.write(FILE, "# By hand\n1 2\n");
    assert_eq!(save(&served, "mine", "2 1", &first["version"]).json(409)["taken"], true);
    assert_eq!(served.sandbox.text(FILE), "# By hand\n1 2\n");

    let opened = served.get("/api/deck?game=mini&file=mine").json(200);
    save(&served, "mine", "2 1\n1 77 Dodo", &opened["version"]).json(200);
    assert_eq!(served.sandbox.text(FILE), "# By hand\n[main]\n2 1 Heron\n1 77 Dodo\n");
}

#[test]
fn a_deck_is_saved_in_its_folder_or_not_at_all() {
    let served = served();
    for name in ["", "..", "../a", "a/b", "a%5Cb", "c:a", ".a", "a%00", "NUL", &"a".repeat(300)] {
        save(&served, name, "1 1", &Value::Null).json(400);
    }
    let (request, body) = ("PUT /api/deck?game=mini&file=mine", json!({ "text": "1 1" }));
    served.send_from("elsewhere.example", request, &body.to_string()).json(403);
    assert!(!served.sandbox.path(DECKS).exists());

    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        let sandbox = &served.sandbox;
        sandbox.write("other/kept", "1 2");
        symlink(sandbox.path("other"), sandbox.path(DECKS)).unwrap();
        save(&served, "mine", "1 1", &Value::Null).json(409);
        std::fs::remove_file(sandbox.path(DECKS)).unwrap();
        symlink(sandbox.path("other/kept"), sandbox.made(FILE)).unwrap();
        served.get("/api/deck?game=mini&file=mine").json(409);
        save(&served, "mine", "1 1", &Value::Null).json(409);
        assert_eq!(sandbox.list("other"), ["kept"]);
        assert_eq!(sandbox.text("other/kept"), "1 2");
    }
}

#[test]
fn an_export_is_one_download() {
    let served = served();
    let export = |format: &str, text: &str| {
        let request = format!("POST /api/deck/export?game=mini&as={format}");
        send(&served, &request, json!({ "text": text }))
    };
    for (format, start) in [
        ("pdf-letter", "%PDF"),
        ("print", "PK\x03\x04"),
        ("tts&home=https://a.example", "PK\x03\x04"),
    ] {
        let body = export(format, "2 1").body;
        assert!(body.starts_with(start.as_bytes()), "{}", String::from_utf8_lossy(&body));
    }
    assert!(export("pdf-a4", "1 ? Dodo").json(400)["message"].as_str().unwrap().contains("Dodo"));
    #[cfg(unix)]
    assert!(
        String::from_utf8_lossy(&export("tts&home=/my/cards", "2 1").body)
            .contains("\"file:///my/cards/")
    );
    export("tts", "2 1").json(400);
    export("pdf-a4", "").json(400);
    export("cdb", "2 1").json(400);
}
