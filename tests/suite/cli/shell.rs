//! Command lines run as a reader of the help or the docs would type them.

use crate::support::Sandbox;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

pub const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>"#;

/// The built-in games, and the files of their own that the examples expect a reader to have.
pub fn project() -> Sandbox {
    let sandbox = Sandbox::ygo();
    for game in ["starter", "mtg", "ygo"] {
        sandbox.run(&["init", game]).ok();
    }
    // The examples need no real pictures, which are most of the time of a build.
    for folder in ["ygo/art", "mtg/art", "mtg/frames"] {
        for name in sandbox.list(&format!("assets-src/{folder}")) {
            sandbox.write(&format!("assets-src/{folder}/{name}"), SQUARE);
        }
    }
    sandbox.write("released.cards", sandbox.blob("starter"));
    sandbox.run(&["export", "cdb", "ygo", "id=420017", "--out", "cards.cdb"]).ok();
    sandbox.write("cards.csv", blocks(include_str!("../../../docs/spreadsheets.md"), "csv")[0]);
    sandbox.write(
        "cards.json",
        r#"[{ "konami_id": 7, "card_type": "Spell", "property": "Normal",
              "name": { "en": "Heron", "fr": "Héron", "ja": "鷺" },
              "text": { "en": "Draw 1 card.", "fr": "Piochez 1 carte.", "ja": "引く。" } }]"#,
    );
    sandbox
}

/// The fenced blocks of a page that are in this language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Runs a line of `cardpress` through `sh`, and asserts that it succeeds. `watch` runs until it has
/// built a game.
#[track_caller]
pub fn run(folder: &Path, line: &str) {
    let own = Path::new(env!("CARGO_BIN_EXE_cardpress")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap();
    let folders = [own].into_iter().chain(std::env::split_paths(&others));
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec {line}")).current_dir(folder);
    shell.env("PATH", std::env::join_paths(folders).unwrap());

    if line.split(' ').take_while(|word| *word != "#").any(|word| word == "watch") {
        let mut watch = shell.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
        let said = lines.find(|said| !said.starts_with("studio: "));
        let _ = (watch.kill(), watch.wait());
        assert!(said.as_ref().is_some_and(|said| said.contains(": built ")), "{line}\n{said:?}");
    } else {
        let output = shell.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{line}\n{errors}");
    }
}
