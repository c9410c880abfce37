//! What the server refuses.

use super::{CARD_FILE, CHOICES, Served};
use crate::support::Sandbox;
use serde_json::json;
use std::net::TcpListener;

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
fn a_port_that_is_taken_is_explained() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Sandbox::mini().run(&["watch", "--port", &port]).fails_with(&[&port, "`--no-serve`"]);
}

#[test]
fn a_read_only_studio_writes_nothing() {
    let sandbox = Sandbox::mini();
    sandbox.write(CARD_FILE, "- { id: 1, name: Heron }\n");
    let served = Served::unbuilt(sandbox, &["--read-only"]);
    served.game_once(|game| game["built"].is_object());
    assert_eq!(served.get("/api/state").json(200)["isReadOnly"], true);
    for route in ["edit", "upload", "undo", "redo", "art", "deck", "start", "start/sheet"] {
        served.put(route, "").json(403);
    }
    assert_eq!(served.sandbox.list("cards-src/mini"), ["cards.yaml", "game.yaml"]);
}

#[test]
fn an_edit_names_no_file_and_comes_from_no_other_site() {
    let served = Served::start();
    let before = served.sandbox.read(CARD_FILE);
    let change = json!({ "do": "value", "id": 3, "field": "text", "to": "Flies." });
    let body = json!({ "changes": [change] }).to_string();
    served.send_from("cards.example", "PUT /api/edit?game=mini", &body).json(403);
    served.edit(json!({ "changes": [change], "language": "../../other" })).json(409);
    served
        .change(
            json!({ "do": "crop", "picture": "../layout.yaml", "was": {}, "to": { "zoom": "2" } }),
        )
        .json(409);
    served.change(json!({ "do": "format the disk" })).json(400);
    assert_eq!(served.sandbox.read(CARD_FILE), before);
    assert_eq!(served.sandbox.list("cards-src"), ["mini"]);
    assert_eq!(served.sandbox.list("assets-src/mini"), ["art", "layout.yaml"]);
}

#[test]
fn each_limit_of_the_studio_is_a_refusal() {
    let served = Served::start();
    let many = String::from_iter((4..2004).map(|id| format!("- {{ id: {id}, name: Gnat }}\n")));
    served.sandbox.replace("cards-src/mini/many.yaml", many);
    served.game_once(|game| game["built"]["count"] == 2003);
    let send = |request: &str, body: serde_json::Value| {
        served.send_from(&served.host, request, &body.to_string())
    };
    let sized = |request: &str, limit: usize| {
        served.send(request, &format!("Host: {}\r\nContent-Length: {}", served.host, limit + 1), "")
    };
    let changes = vec![json!({ "do": "duplicate", "id": 1 }); 1001];
    let refusals = [
        ("32 MiB", sized("PUT /api/upload?game=mini", 32 << 20), "33554432 bytes"),
        ("1 MiB", sized("PUT /api/edit?game=mini", 1 << 20), "1048576 bytes"),
        ("1,000", served.edit(json!({ "changes": changes })), "at most 1000 changes"),
        (
            "12",
            send("POST /api/preview?game=mini", json!({ "cards": vec![1; 13] })),
            "at most 12 cards",
        ),
        (
            "100",
            served.get(&format!("/api/written?game=mini{}", "&id=1".repeat(101))),
            "at most 100 times",
        ),
        ("256 KiB", sized("PUT /api/deck?game=mini", 256 << 10), "262144 bytes"),
        (
            "2,000",
            send("POST /api/deck?game=mini", json!({ "text": "", "edit": { "do": "add-all" } })),
            "at most 2000",
        ),
        ("16 KiB", sized("PUT /api/art?game=mini", 16 << 10), "16384 bytes"),
    ];
    let (_, table) = include_str!("../../../docs/limits.md")
        .split_once("| Request | Limit |\n|---|---|\n")
        .unwrap();
    let rows = Vec::from_iter(table.lines().take_while(|line| !line.is_empty()));
    assert_eq!(rows.len(), refusals.len());
    for (row, (limit, reply, words)) in rows.into_iter().zip(refusals) {
        let body = String::from_utf8_lossy(&reply.body);
        assert!(
            row.ends_with(&format!("| {limit} |")) && reply.status >= 400 && body.contains(words),
            "{row}: {body}"
        );
    }
}
