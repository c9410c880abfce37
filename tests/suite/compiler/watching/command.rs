//! What `cardpress watch` prints, and how it ends.

use super::{LIVE, square};
use crate::support::{Running, Sandbox};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

#[test]
#[cfg(unix)]
fn it_starts_broken_says_a_line_for_each_save_and_ends_at_ctrl_c() {
    let sandbox = Sandbox::mini();
    sandbox.write("cards-src/mini/a.yaml", "- { id: 1, name: Owl, txet: Hoot. }\n");
    sandbox.write("cards-src/mini/b.yaml", "- { id: 2, name: Elk, art: elk.svg }\n");
    std::fs::create_dir(sandbox.path("assets-src/mini/art")).unwrap();
    let errors = std::fs::File::create(sandbox.path("errors.txt")).unwrap();
    let mut command = sandbox.command(&["watch", "--no-serve"]);
    let mut watch = Running(command.stdout(Stdio::piped()).stderr(errors).spawn().unwrap());
    let mut lines = BufReader::new(watch.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut expect = |start: &str| {
        let line = lines.next().unwrap();
        assert!(
            line.starts_with(start) && (line.ends_with(" ms") || !start.ends_with(" in ")),
            "{line}"
        );
    };
    expect("mini: 2 errors; waiting for a save");
    let shown = sandbox.text("errors.txt");
    assert!(shown.contains("a.yaml:1:23") && shown.contains("b.yaml:1:28"), "{shown}");
    sandbox.replace("cards-src/mini/a.yaml", "- { id: 1, name: Owl, text: Hoot. }\n");
    expect("mini: 1 error; waiting for a save");
    sandbox.replace("assets-src/mini/art/elk.svg", square(9));
    expect("mini: built build/live/mini.cards, 2 cards in ");
    sandbox.replace("assets-src/mini/art/elk.svg", square(99));
    expect("mini: changed 2 \"Elk\" in ");
    sandbox.replace("cards-src/mini/a.yaml", "- { id: 3, name: Éft }\n");
    expect("mini: added 3 \"Éft\"; removed 1 in ");
    sandbox.replace(
        "assets-src/mini/layout.yaml",
        sandbox.text("assets-src/mini/layout.yaml").replace("white", "red"),
    );
    expect("mini: restyled 2 cards in ");
    sandbox.replace("cards-src/mini/game.yaml", "fields: { text: txet }");
    expect("mini: 1 error; keeping the last good cards");

    interrupt(&watch.0);
    assert!(watch.0.wait().unwrap().success());
    assert_eq!(sandbox.run(&["search", LIVE]).ok().out, "id  name\n 2  Elk\n 3  Éft\n");
    sandbox.run(&["verify", LIVE]).ok();
}

fn interrupt(child: &Child) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_during_a_write_leaves_no_part_of_it() {
    let sandbox = Sandbox::mini();
    // A blob of 64 MB is a long time in the writing.
    sandbox.write(
        "assets-src/mini/layout.yaml",
        "size: [1, 1]\nmax_width: 4000\nelements: [{ image: frame.svg }]",
    );
    sandbox.write("assets-src/mini/frame.svg", square(0));
    sandbox.run(&["check"]).ok();
    let mut watch = Running(
        sandbox
            .command(&["watch", "--no-serve"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    while !sandbox.path("build/live").exists() || sandbox.list("build/live").is_empty() {
        assert!(watch.0.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    interrupt(&watch.0);
    watch.0.wait().unwrap();
    let left = sandbox.list("build/live");
    assert!(
        left.is_empty() || left.len() == 2 && sandbox.run(&["verify", LIVE]).code == 0,
        "{left:?}"
    );
}
