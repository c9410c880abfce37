//! `watch` is killed while the studio saves an edit that changes many files.

use super::{CARD_FILE, Served};
use crate::support::{Sandbox, files_in};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;
use std::net::TcpStream;
use std::time::{Duration, Instant};

const KILLS: u32 = 24;

type Files = BTreeMap<String, String>;

/// Twenty files mention a card by its name, so all of them follow when it is renamed.
fn project() -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write(CARD_FILE, "- { id: 1, name: Heron }\n");
    for id in 2..22 {
        let card = format!("- {{ id: {id}, name: Fish {id}, text: 'Fears [[Heron]].' }} # kept\n");
        sandbox.write(&format!("cards-src/mini/fish-{id}.yaml"), card);
    }
    sandbox
}

fn rename() -> Value {
    json!({ "do": "value", "id": 1, "field": "name", "was": "Heron", "to": "Bittern" })
}

fn sources(sandbox: &Sandbox) -> Files {
    let entry = |path: std::path::PathBuf| {
        (path.file_name().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap())
    };
    files_in(&sandbox.path("cards-src")).into_iter().map(entry).collect()
}

/// Sends the edit, waits, and kills the server.
fn killed(wait: Duration) -> Sandbox {
    let Served { mut watch, sandbox, host } = Served::of(project());
    let body = json!({ "changes": [rename()] }).to_string();
    let headers = format!("Host: {host}\r\nContent-Length: {}", body.len());
    let mut stream = TcpStream::connect(&host).unwrap();
    let request = format!("PUT /api/edit?game=mini HTTP/1.1\r\n{headers}\r\n\r\n{body}");
    stream.write_all(request.as_bytes()).unwrap();
    std::thread::sleep(wait);
    watch.0.kill().unwrap();
    watch.0.wait().unwrap();
    sandbox
}

#[track_caller]
fn assert_recovers(sandbox: Sandbox, before: &Files, after: &Files) {
    let now = sources(&sandbox);
    for (name, old) in before {
        assert!([old, &after[name]].contains(&&now[name]), "{name} is neither old nor new");
    }
    let served = Served::unbuilt(sandbox, &[]);
    served.game_once(Value::is_object);
    served.change(rename()).json(200);
    assert_eq!(sources(&served.sandbox), *after);
}

#[test]
fn a_killed_save_loses_nothing_and_is_finished_by_saving_again() {
    let served = Served::of(project());
    let (before, start) = (sources(&served.sandbox), Instant::now());
    served.change(rename()).json(200);
    let (time, after) = (start.elapsed(), sources(&served.sandbox));
    assert_eq!(after.values().filter(|text| text.contains("Bittern")).count(), 21);

    let mut random = fastrand::Rng::with_seed(4);
    for kill in 0..KILLS {
        let moment = time.mul_f64((f64::from(kill) + random.f64()) / f64::from(KILLS));
        assert_recovers(killed(moment), &before, &after);
    }

    // The files are put in place too quickly for a timed kill to fall between them. The card's own is last.
    let mentions = Vec::from_iter(after.iter().filter(|(name, _)| name.starts_with("fish")));
    for done in [1, 10, 20] {
        let sandbox = project();
        for (name, text) in &mentions[..done] {
            sandbox.write(&format!("cards-src/mini/{name}"), text);
        }
        assert_recovers(sandbox, &before, &after);
    }
}
