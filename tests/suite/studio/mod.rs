//! The studio's server, through `cardpress watch`. `tools/studio/tests/` tests its page.

mod cards;
mod decks;
mod editing;
mod guards;
mod layout;
mod library;
mod random_edits;
mod starting;
mod stopping;

use crate::support::{PATIENCE, Running, Sandbox, square};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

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

pub struct Served {
    /// First, so that it ends before its folder goes.
    watch: Running,
    pub sandbox: Sandbox,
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
            sandbox.write(&format!("assets-src/mini/art/{name}.svg"), square(fill));
        }
        Self::of(sandbox)
    }

    pub fn of(sandbox: Sandbox) -> Self {
        let served = Self::unbuilt(sandbox, &[]);
        served.game_once(|game| game["built"].is_object());
        served
    }

    /// Starts `watch` with some more options, and waits only for its address.
    fn unbuilt(sandbox: Sandbox, options: &[&str]) -> Self {
        let mut command = sandbox.capped_command(&[&["watch", "--port", "0"], options].concat());
        let watch = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut served = Self { sandbox, watch, host: String::new() };
        let mut line = String::new();
        BufReader::new(served.watch.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        served.host = line.trim_start_matches("studio: http://").trim_end_matches("/\n").into();
        assert!(served.host.starts_with("127.0.0.1:"), "{line}");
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
        self.send_from(origin, "PUT /api/art?game=mini&id=1", body)
    }

    /// Asks a route that writes the files of the game `mini`.
    pub fn put(&self, route: &str, body: &str) -> Reply {
        self.send_from(&self.host, &format!("PUT /api/{route}?game=mini"), body)
    }

    fn edit(&self, edit: Value) -> Reply {
        self.put("edit", &edit.to_string())
    }

    pub fn change(&self, change: Value) -> Reply {
        self.edit(json!({ "changes": [change] }))
    }

    /// A request with a body, from a page at `origin`.
    fn send_from(&self, origin: &str, request: &str, body: &str) -> Reply {
        let (host, length) = (&self.host, body.len());
        let headers =
            format!("Host: {host}\r\nOrigin: http://{origin}\r\nContent-Length: {length}");
        self.send(request, &headers, body)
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
