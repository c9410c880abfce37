//! The command on ever more cards, and on over 4 GiB of art.

use crate::fixture::Fixture;
use crate::session::Session;
use crate::{Result, art, memory};
use cardpress_runtime::{Database, Renderer};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Of the whole pool.
const COPIES: [u32; 3] = [1, 5, 25];
const FEW_ARTWORKS: usize = 1000;
const MUCH_ART: u64 = 1 << 32;

/// Each must succeed at the largest sizes. `@` stands for the game.
const COMMANDS: [&str; 8] = [
    "verify build/@.cards",
    "search @ text:destroy",
    "stats @",
    "diff build/@.cards build/@.cards",
    "render @ name:kuriboh --width 401",
    "export csv @ --out cards.csv",
    "import @ cards.csv",
    "fix",
];

pub fn cards(pool: &Fixture, out: &mut impl Write) -> Result<()> {
    for copies in COPIES {
        let (project, mut last) = (pool.sibling()?, 0);
        for copy in 0..copies {
            // The first copy keeps its files' names, as a session saves to those.
            let prefix = if copy == 0 { String::new() } else { format!("{copy}-") };
            project.add_cards(&prefix, |_| {
                last += 1;
                format!("- id: {last}")
            })?;
        }
        build(&project, &format!("{last} cards"), out)?;
        if Some(&copies) == COPIES.last() {
            use_all(&project, out)?;
        }
    }
    Ok(())
}

pub fn art(pool: &Fixture, out: &mut impl Write) -> Result<()> {
    let bare = pool.blob().metadata()?.len();
    let few = pool.with_art(FEW_ARTWORKS, art::grainy)?;
    let each =
        (build(&few, &format!("{FEW_ARTWORKS} artworks"), out)? - bare) / FEW_ARTWORKS as u64;
    let count = (MUCH_ART / each * 51 / 50) as usize;
    let many = pool.with_art(count, art::grainy)?;
    if build(&many, &format!("{count} artworks"), out)? - bare <= MUCH_ART {
        return Err("the art is not over 4 GiB".into());
    }

    // An offset that was cut to 32 bits would show another artwork, or none.
    let (db, mut renderer) = (Database::open(many.blob())?, Renderer::new());
    let mut seen = std::collections::HashSet::new();
    for id in pool.sample(count)? {
        let image = renderer.render(&db.card(id).ok_or("a card is lost")?, 80)?;
        let middle = (image.height() / 2 * image.width() * 4) as usize;
        if !seen.insert(image.pixels()[middle..][..image.width() as usize * 4].to_vec()) {
            return Err(format!("card {id} has the artwork of another").into());
        }
    }
    use_all(&many, out)
}

/// Gives the blob's length.
fn build(project: &Fixture, size: &str, out: &mut impl Write) -> Result<u64> {
    let figures = run(project, "build")?;
    let len = project.blob().metadata()?.len();
    writeln!(out, "{:44} {figures}  blob {} MB", format!("build {size}"), len / 1_000_000)?;
    Ok(len)
}

fn use_all(project: &Fixture, out: &mut impl Write) -> Result<()> {
    for line in COMMANDS.map(|line| line.replace('@', project.corpus.game)) {
        writeln!(out, "  {line:42} {}", run(project, &line)?)?;
    }
    let mut session = Session::start(project)?;
    session.save_and_see()?;
    let start = Instant::now();
    session.save_and_see()?;
    let peak = memory::megabytes(session.studio.watch.id(), "VmHWM").ok_or("`watch` stopped")?;
    Ok(writeln!(out, "  {:42} {}", "watch, from a save to pixels", figures(start, peak))?)
}

fn run(project: &Fixture, line: &str) -> Result<String> {
    let (mut command, log) = (Command::new(crate::command::build()?), project.path("errors.log"));
    command.arg("-C").arg(project.path("")).args(line.split(' '));
    let mut child = command.stdout(Stdio::null()).stderr(std::fs::File::create(&log)?).spawn()?;
    let (start, mut peak) = (Instant::now(), 0);
    loop {
        peak = memory::megabytes(child.id(), "VmHWM").unwrap_or(peak);
        match child.try_wait()? {
            None => std::thread::sleep(Duration::from_millis(2)),
            Some(status) if status.success() => return Ok(figures(start, peak)),
            Some(_) => return Err(format!("{line}: {}", std::fs::read_to_string(log)?).into()),
        }
    }
}

fn figures(start: Instant, peak: u64) -> String {
    format!("{:8.2} s {peak:6} MB", start.elapsed().as_secs_f64())
}
