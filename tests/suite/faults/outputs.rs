//! What an `--out` may replace, and what is said and left when writing it fails.

use super::{CARDS, LAYOUT, append, finish};
use crate::support::{Run, Sandbox, square};
use std::process::Command;

fn project() -> Sandbox {
    let sandbox = Sandbox::mini();
    sandbox.write(CARDS, "- { id: 1, name: Heron }\n");
    sandbox.write(LAYOUT, "size: [63, 88]\nmax_width: 63\nelements: [{ fill: red }]\n");
    append(&sandbox, LAYOUT, "print: [63mm, 88mm]\n");
    sandbox
}

/// In the script, `$0` is the command.
fn shell(sandbox: &Sandbox, script: &str) -> Run {
    let mut shell = Command::new("sh");
    finish(shell.args(["-c", script, env!("CARGO_BIN_EXE_cardpress")]).current_dir(sandbox.root()))
}

#[test]
fn no_source_is_replaced() {
    let (sandbox, picture) = (project(), "assets-src/mini/art/a.svg");
    sandbox.write(picture, square("red"));
    for path in [CARDS, LAYOUT, picture] {
        let before = sandbox.read(path);
        for command in [["export", "csv"], ["export", "pdf"], ["codegen", "rust"]] {
            sandbox
                .run(&[&command[..], &["mini", "--out", path]].concat())
                .fails_with(&["a file that this command reads"]);
        }
        assert_eq!(sandbox.read(path), before);
    }
}

#[test]
fn an_export_deletes_what_a_killed_one_left() {
    let sandbox = project();
    for (format, out) in [("pdf", "k/a.pdf"), ("csv", "k/a.csv"), ("print", "k")] {
        sandbox.write("k/.cardpress-0123456789abcdef", "half");
        sandbox.run(&["export", format, "mini", "--out", out]).ok();
        assert!(!sandbox.path("k/.cardpress-0123456789abcdef").exists(), "{format}");
    }
}

#[test]
fn a_pdf_that_cannot_be_written_is_named() {
    project()
        .run(&["export", "pdf", "mini", "--dpi", "72", "--out", "/dev/full"])
        .fails_with(&["cannot write `/dev/full`"]);
}

#[test]
fn a_closed_pipe_is_quiet_through_out() {
    let script =
        r#"("$0" export pdf mini --dpi 72 --out /dev/stdout; echo "status $?" >&2) | true"#;
    assert!(shell(&project(), script).err.ends_with("status 0\n"));
}

#[test]
fn render_says_how_many_pictures_it_removed() {
    let sandbox = project();
    sandbox.write("build/mini/2-gone.png", "old");
    assert!(sandbox.run(&["render", "mini"]).ok().out.contains("removed 1 picture of no card"));
}
