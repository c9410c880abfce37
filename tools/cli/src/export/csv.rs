//! `export csv`: the cards as they are written, or a translator's sheet.

use super::choice::Choice;
use crate::Stop;
use crate::output::{save, say};
use crate::terminal::Terminal;
use crate::text::shown;
use cardpress_compiler::{Diagnostic, Project};
use cardpress_interchange::{export_csv, translation};
use cardpress_runtime::CardId;
use cardpress_source::diagnostic::{DiagnosticExt, count};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_args(|argument| match argument.get_id().as_str() {
    "game" => argument.help("A game's name"),
    "lang" => argument.help("Write a sheet for a translator into this language"),
    "deck" => argument.help("Only the cards of this deck"),
    _ => argument,
}))]
pub struct Arguments {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    choice: Choice,
}

impl Arguments {
    pub fn run(&self, terminal: &Terminal) -> Result<(), Stop> {
        self.choice.spare_inputs(&self.out)?;
        match &self.choice.selection.lang {
            Some(tag) => self.for_a_translator(tag, terminal),
            None => self.cards(terminal),
        }
    }

    fn cards(&self, terminal: &Terminal) -> Result<(), Stop> {
        let (project, game, ids) = self.chosen_cards(terminal)?;
        save(&self.out, &export_csv(&project, &game, &ids)?)?;
        say(format!("wrote {} to {}", count(ids.len(), "card"), shown(&self.out)))
    }

    /// The blob and its compiler are let go before the sources are read, as each is as large as those.
    fn chosen_cards(&self, terminal: &Terminal) -> Result<(Project, String, Vec<CardId>), Stop> {
        let opened = self.choice.selection.open(terminal)?;
        let (project, compiler) = opened.sources.as_ref().ok_or_else(needs_sources)?;
        let (_, cards) = self.choice.cards(&opened.database, 0, terminal)?;
        let mut seen = BTreeSet::new();
        let ids = cards.iter().map(|chosen| chosen.card.id()).filter(|id| seen.insert(*id));
        Ok((project.clone(), compiler.game().into(), ids.collect()))
    }

    fn for_a_translator(&self, tag: &str, terminal: &Terminal) -> Result<(), Stop> {
        let Choice { selection, deck, since, .. } = &self.choice;
        if deck.is_some() || since.is_some() {
            let error = Diagnostic::error("a translator's sheet takes no `--deck` or `--since`");
            return Err(error.with_hint("choose its cards with a query").into());
        }
        if selection.game.is_file() {
            return Err(needs_sources().into());
        }
        // The query reads the source, as the language may have no text yet.
        let mut ids = None;
        if selection.query.is_some() {
            let opened = selection.open(terminal)?;
            let cards = selection.search(&opened.database)?;
            ids = Some(BTreeSet::from_iter(cards.iter().map(|card| card.id().get())));
        }
        let (project, game) = (Project::open(".")?, selection.game.to_string_lossy());
        let (csv, [rows, missing, stale]) =
            translation::export(&project, &game, tag, ids.as_ref())?;
        save(&self.out, &csv)?;
        let (rows, out) = (count(rows, "row"), shown(&self.out));
        say(format!("wrote {rows} to {out}: {missing} missing, {stale} stale"))
    }
}

fn needs_sources() -> Diagnostic {
    Diagnostic::error("a sheet is made from a game's sources, which a blob does not hold")
        .with_hint("name the game, in its project, with no `--patch`")
}
