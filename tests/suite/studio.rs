//! The studio's server, through `cardpress watch`. `tests/browser/` tests its page.

use crate::support::Sandbox;
use cardpress_runtime::{ArtChoices, Chain, DrawOptions, Modification, Renderer};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

const CARDS: &str = "\
- { id: 1, name: Heron, text: Wades., art: [day.svg, night.svg] }
- { id: 2, name: Avocet, text: Wades too. }
- { id: 3, name: Swift }
";
const CARD_FILE: &str = "cards-src/mini/cards.yaml";
const CHOICES: &str = "cards-src/mini/art-choices.txt";
const PLAY_GAME: &str = "fields: { text: rich text, art: art, span: integer, rare: boolean }";
const PLAY_CARDS: &str = "\
- { id: 1, name: Heron, text: '<b>Wades <i>far</i></b> <u>', span: 200, art: day.svg }
- { id: 2, name: Avocét, span: 70, art: night.svg }
";
const PLAY_LAYOUT: &str = "\
size: [200, 280]
max_width: 200
elements:
  - { name: ground, fill: white }
  - { name: art, art: cover, box: [50, 40, 100, 100] }
  - { name: title, text: '${name}', size: 16, box: [10, 10, 180, 24] }
  - { name: badge, fill: red, box: [0, 0, 9, 9], when: span>200 }
back: [{ name: cloth, fill: navy }, { name: seal, fill: gold, box: [80, 120, 40, 40] }]
card_styles:
  bare: { extend: default, without: [title] }
finishes:
  foil: { when: 'rare:yes', coats: [{ shimmer: rainbow }] }
";
/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Served {
    pub sandbox: Sandbox,
    watch: Child,
    pub host: String,
}

pub struct Reply {
    status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Reply {
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).unwrap()
    }

    fn picture(&self) -> image::RgbaImage {
        image::load_from_memory(&self.body).unwrap().into_rgba8()
    }
}

impl Served {
    fn start() -> Self {
        let sandbox = Sandbox::mini();
        sandbox.write(CARD_FILE, CARDS);
        for (name, fill) in [("day", "gold"), ("night", "navy")] {
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="{fill}"/></svg>"#
            );
            sandbox.write(&format!("assets-src/mini/art/{name}.svg"), svg);
        }
        Self::of(sandbox)
    }

    pub fn of(sandbox: Sandbox) -> Self {
        let mut command = sandbox.command(&["watch", "--port", "0"]);
        let watch = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut served = Self { sandbox, watch, host: String::new() };
        let mut line = String::new();
        BufReader::new(served.watch.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        served.host = line.trim_start_matches("studio: http://").trim_end_matches("/\n").into();
        assert!(served.host.starts_with("127.0.0.1:"), "{line}");
        served.game_once(|game| game["built"].is_object());
        served
    }

    /// A game with a style, a finish and a card back.
    fn with_looks() -> Self {
        let served = Self::start();
        served.sandbox.replace("cards-src/mini/game.yaml", PLAY_GAME);
        served.sandbox.replace("assets-src/mini/layout.yaml", PLAY_LAYOUT);
        served.sandbox.replace(CARD_FILE, PLAY_CARDS);
        served
            .game_once(|game| game["built"]["count"] == 2 && game["built"]["styles"][1] == "bare");
        served
    }

    fn heron(&self, params: &str) -> Value {
        self.get(&format!("/api/card?game=mini&id=1&{params}")).json(200)
    }

    pub fn send(&self, request: &str, headers: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..end].into()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    fn choose_art(&self, body: &str, origin: &str) -> Reply {
        let (host, length) = (&self.host, body.len());
        let headers =
            format!("Host: {host}\r\nOrigin: http://{origin}\r\nContent-Length: {length}");
        self.send("PUT /api/art?game=mini&id=1", &headers, body)
    }

    /// Follows the state, as the page does, until the game is as wanted.
    fn game_once(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut seen = json!(0);
        loop {
            let state = self.get(&format!("/api/state?after={seen}")).json(200);
            if wanted(&state["games"][0]) {
                return state["games"][0].clone();
            }
            assert_ne!(state["revision"], seen, "no rebuild came: {state}");
            seen = state["revision"].clone();
        }
    }

    /// One column of a search's rows.
    fn search(&self, params: &str, column: usize) -> Value {
        let rows = self.get(&format!("/api/search?game=mini&{params}")).json(200);
        rows.as_array().unwrap().iter().map(|row| row[column].clone()).collect()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.watch.kill();
        let _ = self.watch.wait();
    }
}

#[test]
fn only_the_studios_own_page_is_answered() {
    let served = Served::start();
    let (host, page) = (&served.host, served.get("/"));
    assert!(page.head.contains("content-security-policy: default-src 'none'"), "{}", page.head);
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        ("Host: localhost:8000".into(), 200),
        ("Host: cards.example".into(), 403),
        ("Host: localhost.cards.example:80".into(), 403),
        ("Accept: */*".into(), 403),
        (format!("Host: {host}\r\nSec-Fetch-Site: cross-site"), 403),
        (format!("Host: {host}\r\nOrigin: http://cards.example"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(served.send("GET /api/state", &headers, "").status, status, "{headers}");
    }
    assert_eq!(served.choose_art(r#"{"art":1}"#, "cards.example").status, 403);
    assert!(!served.sandbox.path(CHOICES).exists());
}

#[test]
fn no_file_is_served_by_path() {
    let served = Served::start();
    let art = "assets-src/mini/art/day.svg";
    for path in [
        format!("/{CARD_FILE}"),
        format!("/{art}"),
        format!("/styles/../{art}"),
        format!("/{}", served.sandbox.path(art).display()),
        "/api/search?game=../cards-src/mini".into(),
    ] {
        assert_eq!(served.get(&path).status, 404, "{path}");
    }
}

#[test]
fn widths_and_bodies_are_bounded() {
    let served = Served::start();
    for width in ["", "0", "-1", "201", "16000", "99999999999", "wide"] {
        let reply = served.get(&format!("/api/picture?game=mini&id=1&width={width}"));
        assert_eq!(reply.status, 400, "{width}");
    }
    let headers = format!("Host: {}\r\nContent-Length: 99999999999", served.host);
    assert_eq!(served.send("PUT /api/art?game=mini&id=1", &headers, "").status, 413);
}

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
fn a_picture_is_the_runtimes_and_is_cached_under_its_stamp() {
    let served = Served::start();
    let address = "/api/picture?game=mini&id=1&width=120&art=1&bounds=1&stamp=";
    let reply = served.get(&format!("{address}{}", served.search("", 2)[0].as_str().unwrap()));
    assert!(reply.head.contains("immutable"));
    assert!(served.get(&format!("{address}old")).head.contains("no-store"));

    let (database, options) = (served.sandbox.database("mini"), DrawOptions::new());
    let options = options.art(1).bounds(true);
    let drawn = Renderer::new().render_with(&database.card(1).unwrap(), 120, &options).unwrap();
    assert!(*reply.picture() == *drawn.pixels());
}

#[test]
fn past_max_width_a_card_is_baked_as_render_bakes_it() {
    let served = Served::start();
    let sharp = served.get("/api/picture?game=mini&id=2&width=1600").picture();
    served.sandbox.run(&["render", "mini", "id=2", "--width", "1600"]).ok();
    assert!(
        sharp == image::open(served.sandbox.path("build/mini/2-avocet.png")).unwrap().into_rgba8()
    );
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
fn each_side_of_a_card_is_served() {
    let served = Served::start();
    served
        .sandbox
        .replace("cards-src/mini/game.yaml", "sides: true\nfields: { text: text, art: art }");
    served.sandbox.replace(CARD_FILE, "{ id: 1, faces: [{ name: Day }, { name: Night }] }");
    served.game_once(|game| game["built"]["count"] == 1);
    let card = served.get("/api/card?game=mini&id=1&side=1").json(200);
    assert_eq!(
        (&card["sides"], &card["values"][1]["value"][0]["text"]),
        (&json!(2), &json!("Night"))
    );
    let side = |side| served.get(&format!("/api/picture?game=mini&id=1&width=99&side={side}"));
    assert!(side(0).picture() != side(1).picture() && side(2).status == 400);
}

#[test]
fn a_picture_follows_style_finish_tilt_face_and_modifications() {
    let served = Served::with_looks();
    let (database, plain) = (served.sandbox.database("mini"), DrawOptions::new);
    let stamp = served.heron("")["stamp"].as_str().unwrap().to_owned();
    let mut seen = Vec::new();
    for (params, options, set, is_cached) in [
        ("", plain(), &[][..], true),
        ("style=bare", plain().style("bare"), &[], true),
        ("back=1", plain().back(true), &[], true),
        ("finish=foil", plain().finish("foil"), &[], true),
        ("finish=foil&tilt=25", plain().finish("foil").tilt(0.25), &[], false),
        ("set=span=1&set=span%2B=500", plain(), &["span=501"], false),
        ("set=rare=yes&set=name=Ibis&finish=none", plain(), &["name=Ibis"], false),
    ] {
        let reply =
            served.get(&format!("/api/picture?game=mini&id=1&width=99&stamp={stamp}&{params}"));
        let chain: Chain =
            set.iter().map(|text| Modification::parse(&database, text).unwrap()).collect();
        let modified = database.card(1).unwrap().modified(&chain).unwrap();
        let drawn = Renderer::new().render_with(&modified.card(), 99, &options).unwrap();
        assert!(*reply.picture() == *drawn.pixels() && !seen.contains(&reply.body), "{params}");
        assert_eq!(reply.head.contains("immutable"), is_cached, "{params}");
        seen.push(reply.body);
    }
    for params in ["style=bear", "finish=tin", "tilt=NaN", "set=span", "set=name%2B=s"] {
        let reply = served.get(&format!("/api/picture?game=mini&id=1&width=99&{params}"));
        assert_eq!(reply.status, 400, "{params}");
    }
}

#[test]
fn a_cards_elements_and_finish_follow_its_look() {
    let served = Served::with_looks();
    let built = &served.game_once(|_| true)["built"];
    assert_eq!(built["styles"], json!(["default", "bare"]));
    assert_eq!(built["finishes"], json!(["foil"]));
    let names = |params| -> Value {
        let card = served.heron(params);
        card["elements"].as_array().unwrap().iter().map(|each| each["name"].clone()).collect()
    };
    assert_eq!(names(""), json!(["ground", "art", "title"]));
    assert_eq!(names("style=bare&set=span%2B=1"), json!(["ground", "art", "badge"]));
    assert_eq!(names("back=1"), json!(["cloth", "seal"]));
    assert_eq!(served.heron("")["finish"], Value::Null);
    assert_eq!(served.heron("set=rare=yes")["finish"], "foil");
}

#[test]
fn a_back_that_is_not_drawn_is_not_offered() {
    let card = Served::start().heron("back=1");
    assert_eq!((&card["hasBack"], &card["back"]), (&json!(false), &json!(false)));
}

#[test]
fn modified_values_come_with_the_printed_ones_and_a_bad_link_is_left_out() {
    let served = Served::with_looks();
    let card = served.heron("set=Span+-=+50&set=spam=1&set=text=&set=name=%E2%98%83");
    assert_eq!(card["chain"][0], json!({ "text": "span-=50", "error": null }));
    assert_eq!(card["chain"][1]["error"], "`spam` is not a field; did you mean `span`?");
    assert_eq!(card["missing"], "☃");
    let rows = card["values"].as_array().unwrap();
    let row = |name| rows.iter().find(|row| row["name"] == name).unwrap();
    assert_eq!(
        ["value", "printed", "trend", "adds"].map(|key| row("span")[key].clone()),
        [json!([{ "text": "150" }]), json!([{ "text": "200" }]), json!(-1), json!(true)]
    );
    assert_eq!((&row("id")["printed"], &row("id")["adds"]), (&Value::Null, &json!(false)));
    assert_eq!(row("text")["value"], json!([]));
    assert_eq!(
        row("text")["printed"],
        json!([
            { "text": "Wades ", "bold": true, "italic": false },
            { "text": "far", "bold": true, "italic": true },
            { "text": " <u>", "bold": false, "italic": false },
        ])
    );
    assert_eq!(served.sandbox.text(CARD_FILE), PLAY_CARDS);
}

#[test]
fn a_sharp_picture_has_what_a_modification_borrows_from_another_card() {
    let served = Served::with_looks();
    let sharp = |params: &str| {
        served.get(&format!("/api/picture?game=mini&width=1600&finish=foil&{params}")).picture()
    };
    assert!(sharp("id=1&style=bare&set=art=night.svg") == sharp("id=2&style=bare"));
    assert!(sharp("id=1&set=name=Avoc%C3%A9t") == sharp("id=2&set=art=day.svg"));
}

#[test]
fn a_port_that_is_taken_is_explained() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Sandbox::mini().run(&["watch", "--port", &port]).fails_with(&[&port, "`--no-serve`"]);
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
