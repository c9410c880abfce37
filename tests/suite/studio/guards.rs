//! What the server refuses.

use super::{CARD_FILE, CHOICES, Served};
use crate::support::Sandbox;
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
