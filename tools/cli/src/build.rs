//! `cardpress build` and `cardpress check`.

use crate::Stop;
use crate::output::{say, spare};
use crate::terminal::Terminal;
use crate::text::shown;
use cardpress_compiler::{BuildOptions, Compiler, Diagnostic, Outcome, Project};
use cardpress_frontend::layout::MAX_BAKED_SIDE;
use cardpress_source::diagnostic::{DiagnosticExt, count};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name; every game if left out
    game: Option<String>,
}

#[derive(clap::Args)]
pub struct BuildArguments {
    #[command(flatten)]
    games: Arguments,
    /// Write to this file, and not to build/<game>.cards
    #[arg(long, value_name = "FILE", requires = "game")]
    out: Option<PathBuf>,
    /// Write a patch for this earlier .cards file, with only the pixels that it lacks
    #[arg(long, value_name = "OLD", requires = "out")]
    since: Option<PathBuf>,
    /// Leave out every pixel, for a server that draws no cards
    #[arg(long, requires = "out")]
    data_only: bool,
    /// Bake for cards of this many pixels across, in place of the layout's `max_width`
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=i64::from(MAX_BAKED_SIDE)))]
    max_width: Option<u32>,
}

impl BuildArguments {
    fn options(&self) -> BuildOptions {
        let options = BuildOptions::new().data_only(self.data_only);
        let options = self.out.iter().fold(options, BuildOptions::out);
        let options = self.since.iter().fold(options, BuildOptions::since);
        self.max_width.into_iter().fold(options, BuildOptions::max_width)
    }
}

impl Arguments {
    /// Does some work for each game that is meant, going on past one that fails.
    pub fn each_game(
        &self,
        terminal: &Terminal,
        mut work: impl FnMut(&mut Compiler) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let project = Project::open(".")?;
        let games = self.game.clone().map_or_else(|| project.games(), |game| Ok(vec![game]))?;
        if games.is_empty() {
            let hint =
                "a game is a folder of cards-src with a game.yaml; `cardpress init` makes one";
            return Err(Diagnostic::error("this project has no game").with_hint(hint).into());
        }
        let mut result = Ok(());
        for game in games {
            match work(&mut terminal.follow(project.compiler(&game)?)) {
                Ok(()) => {}
                Err(Stop::Reported) => result = Err(Stop::Reported),
                Err(error) => return Err(error),
            }
        }
        result
    }
}

/// Builds, and shows what the build found.
pub fn build(
    compiler: &mut Compiler,
    options: BuildOptions,
    terminal: &Terminal,
) -> Result<Outcome, Stop> {
    let outcome = compiler.build_with(&options.deny_warnings(terminal.deny_warnings));
    terminal.report(compiler.game(), &outcome)?;
    Ok(outcome)
}

pub fn run(arguments: &BuildArguments, terminal: &Terminal) -> Result<(), Stop> {
    arguments.out.as_deref().map_or(Ok(()), check_out)?;
    if arguments.max_width.is_some() && arguments.out.is_none() {
        terminal.note(
            "the next command that names the game builds it at its full width again; \
             add `--out FILE` to keep this one",
        );
    }
    arguments.games.each_game(terminal, |compiler| {
        let outcome = build(compiler, arguments.options(), terminal)?;
        let path = arguments.out.clone().unwrap_or_else(|| compiler.blob_path());
        let size = match path.metadata().map_or(0, |metadata| metadata.len()) {
            bytes @ ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
            bytes => format!("{:.1} MB", bytes as f64 / 1e6),
        };
        say(format!("built {}: {}, {size}", shown(&path), summary(&outcome)))
    })
}

/// A blob that took a source's name would be read as one by the next build.
fn check_out(out: &Path) -> Result<(), Diagnostic> {
    spare(out, None, [])?;
    if out == Path::new("-") || out.extension().is_some_and(|end| end == "yaml" || end == "yml") {
        let error = Diagnostic::error(format!("`--out {}` is no name for a blob", out.display()));
        return Err(error.with_hint("name a file such as `game.cards`"));
    }
    Ok(())
}

pub fn check(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    arguments.each_game(terminal, |compiler| check_game(compiler, terminal))
}

pub fn check_game(compiler: &mut Compiler, terminal: &Terminal) -> Result<(), Stop> {
    let outcome = compiler.check();
    terminal.report(compiler.game(), &outcome)?;
    say(format!("checked {}: {}", compiler.game(), summary(&outcome)))
}

fn summary(outcome: &Outcome) -> String {
    let cards = count(outcome.card_count(), "card");
    match outcome.diagnostics().len() {
        0 => cards,
        warnings => format!("{cards}, {}", count(warnings, "warning")),
    }
}
