//! `cardpress build` and `cardpress check`.

use crate::Stop;
use crate::output::say;
use crate::terminal::Terminal;
use crate::text::shown;
use cardpress_compiler::{Compiler, Diagnostic, Outcome, Project};
use cardpress_source::diagnostic::{DiagnosticExt, count};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name; every game if left out
    game: Option<String>,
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
pub fn build(compiler: &mut Compiler, terminal: &Terminal) -> Result<Outcome, Stop> {
    let outcome =
        if terminal.deny_warnings { compiler.build_without_warnings() } else { compiler.build() };
    terminal.report(compiler.game(), &outcome)?;
    Ok(outcome)
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Stop> {
    arguments.each_game(terminal, |compiler| {
        let (outcome, path) = (build(compiler, terminal)?, compiler.blob_path());
        let megabytes = path.metadata().map_or(0, |metadata| metadata.len()) as f64 / 1e6;
        say(format!("built {}: {}, {megabytes:.1} MB", shown(&path), summary(&outcome)))
    })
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
