//! Which cards an export holds.

use crate::Stop;
use crate::open::{Selection, open_earlier};
use crate::output::spare;
use crate::terminal::Terminal;
use cardpress_compiler::Diagnostic;
use cardpress_interchange::export::Copies;
use cardpress_runtime::{Changes, Database};
use cardpress_source::text::{Encoding, encoding_named};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Choice {
    #[command(flatten)]
    pub selection: Selection,
    /// Only the cards of this deck, in its numbers and artworks
    #[arg(long, value_name = "FILE")]
    pub deck: Option<PathBuf>,
    /// How the deck is encoded, if it is not Unicode, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = encoding_named, requires = "deck")]
    encoding: Option<&'static Encoding>,
    /// Only the cards that are new or changed since this earlier .cards file
    #[arg(long, value_name = "OLD")]
    pub since: Option<PathBuf>,
}

impl Choice {
    pub fn spare_inputs(&self, out: &Path) -> Result<(), Diagnostic> {
        let inputs = [self.deck.as_deref(), self.since.as_deref(), Some(&*self.selection.game)];
        spare(out, None, inputs.into_iter().flatten().chain(self.selection.patches.files()))
    }

    /// The deck's name, and the cards that the query, the deck and the earlier blob all leave.
    /// With no deck, each is one copy with the artwork `art`.
    pub fn cards<'a>(
        &self,
        source: &'a Database,
        art: usize,
        terminal: &Terminal,
    ) -> Result<(Option<String>, Vec<Copies<'a>>), Stop> {
        let matching = self.selection.cards(source)?;
        let (name, mut cards) = match &self.deck {
            Some(path) => {
                let deck = crate::deck::read(source, path, self.encoding, terminal)?;
                let ids = BTreeSet::from_iter(matching.iter().map(|card| card.id()));
                let mut cards = Copies::of_deck(self.selection.translated(source)?, &deck)?;
                cards.retain(|copies| ids.contains(&copies.card.id()));
                let stem = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
                (Some(deck.name).filter(|name| !name.is_empty()).or(stem), cards)
            }
            None => {
                (None, matching.into_iter().map(|card| Copies { card, count: 1, art }).collect())
            }
        };
        if let Some(old) = &self.since {
            let changes = Changes::between(&open_earlier(old, terminal)?, source);
            if changes.is_restyled() {
                terminal.note(
                    "the layout or the fields have changed too; \
                     cards that differ only in those are left out",
                );
            }
            let lists = [changes.added(), changes.changed()];
            cards.retain(|copies| {
                lists.iter().any(|ids| ids.binary_search(&copies.card.id()).is_ok())
            });
        }
        Ok((name, cards))
    }
}
