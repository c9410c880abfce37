//! How large the built-in games are, and what the studio's sharpest zoom costs.

use crate::fixture::Fixture;
use crate::studio::Studio;
use crate::{Result, command, memory};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// Its name has a letter that no sample has, so the patch needs new glyphs too.
const NEW_CARD: &str = "- { id: 420999, name: Søren's Snare, frame: trap, text: Draw 1 card. }\n";
const ZOOM: &str = "GET /api/picture?game=ygo&id=420017&width=3200";

pub fn sizes(_: &Fixture, out: &mut impl Write) -> Result<()> {
    let mut report = |what: &str, file: &Path, most: u64| -> Result<()> {
        let kilobytes = file.metadata()?.len().div_ceil(1000);
        let verdict = if kilobytes <= most { "holds" } else { "MISSED" };
        Ok(writeln!(out, "{what:32} {kilobytes:7} kB  ≤ {most} kB: {verdict}")?)
    };
    for (game, most) in [("ygo", 5000), ("mtg", 5000), ("starter", 1000)] {
        let project = tempfile::tempdir()?;
        run(project.path(), &format!("init {game} --empty"))?;
        run(project.path(), &format!("build {game} --out empty.cards"))?;
        report(&format!("{game} with no cards"), &project.path().join("empty.cards"), most)?;
    }
    let project = tempfile::tempdir()?;
    let root = project.path();
    run(root, "init ygo")?;
    run(root, "build ygo --out base.cards")?;
    report("ygo with its samples", &root.join("base.cards"), 12_000)?;
    for (what, card) in [
        ("a patch of one card", NEW_CARD.replace('ø', "o")),
        ("the same with a new letter", NEW_CARD.into()),
    ] {
        std::fs::write(root.join("cards-src/ygo/new.yaml"), card)?;
        run(root, "build ygo --since base.cards --out patch.cards")?;
        report(what, &root.join("patch.cards"), 300)?;
    }
    Ok(())
}

/// The first request bakes the card, and the second finds its pictures in the cache.
pub fn zoom(_: &Fixture, out: &mut impl Write) -> Result<()> {
    let project = tempfile::tempdir()?;
    run(project.path(), "init ygo")?;
    let studio = Studio::start(project.path())?;
    for which in ["first", "second"] {
        let start = Instant::now();
        studio.send(ZOOM, "")?;
        let peak = memory::megabytes(studio.watch.id(), "VmHWM").ok_or("`watch` stopped")?;
        writeln!(out, "the {which:6} zoom {:6.2} s {peak:6} MB", start.elapsed().as_secs_f64())?;
    }
    Ok(())
}

fn run(project: &Path, line: &str) -> Result<()> {
    let output =
        Command::new(command::build()?).current_dir(project).args(line.split(' ')).output()?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}
