//! Runs that are killed or cannot write, input past each limit, and projects from strangers.

mod cache;
mod files;
mod jobs;
mod limits;
mod outputs;
mod stopping;
mod untrusted_projects;

use crate::support::{Run, Sandbox};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const GAME: &str = "cards-src/mini/game.yaml";
const CARDS: &str = "cards-src/mini/cards.yaml";
const LAYOUT: &str = "assets-src/mini/layout.yaml";
const BLOB: &str = "build/mini.cards";

/// Plain files, by their paths from a folder.
type Snapshot = BTreeMap<String, Vec<u8>>;

fn snapshot(sandbox: &Sandbox) -> Snapshot {
    let (mut files, mut pending) = (Snapshot::new(), vec![String::new()]);
    while let Some(folder) = pending.pop() {
        for path in sandbox.list(&folder).iter().map(|name| format!("{folder}{name}")) {
            let found = sandbox.path(&path).symlink_metadata().unwrap();
            if found.is_dir() {
                pending.push(path + "/");
            } else if found.is_file() {
                files.insert(path.clone(), sandbox.read(&path));
            }
        }
    }
    files
}

fn restore(files: &Snapshot) -> Sandbox {
    let sandbox = Sandbox::empty();
    files.iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
    sandbox
}

/// Puts a link in place of whatever is at `path`.
fn link(sandbox: &Sandbox, path: &str, target: impl AsRef<Path>) {
    std::os::unix::fs::symlink(target, vacated(sandbox, path)).unwrap();
}

/// Puts a pipe that nobody writes to in place of whatever is at `path`.
fn pipe(sandbox: &Sandbox, path: &str) {
    assert!(Command::new("mkfifo").arg(vacated(sandbox, path)).status().unwrap().success());
}

fn vacated(sandbox: &Sandbox, path: &str) -> std::path::PathBuf {
    let path = sandbox.made(path);
    let _ = std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path));
    path
}

fn append(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox.write(path, sandbox.text(path) + text);
}

/// Runs the command with 768 MiB of memory and 20 s of processor time. One that blocks is ended too.
#[track_caller]
fn capped(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    const CAPS: &str = r#"ulimit -t 20 && exec timeout 180 "$@""#;
    let own = sandbox.capped_command(arguments);
    let mut command = Command::new("sh");
    command.args(["-c", CAPS, "sh"]).arg(own.get_program()).args(own.get_args());
    finish(command.env("RAYON_NUM_THREADS", "2"))
}

/// The code is -1 after a signal.
#[track_caller]
fn finish(command: &mut Command) -> Run {
    let output = command.env("NO_COLOR", "1").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8_lossy(&b).into());
    Run { code: output.status.code().unwrap_or(-1), out, err }
}
