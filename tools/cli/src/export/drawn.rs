//! What the exports that draw cards share.

use super::choice::Choice;
use crate::Stop;
use crate::look::Look;
use crate::open::Opened;
use crate::output::say;
use crate::terminal::Terminal;
use crate::text::printable;
use cardpress_compiler::Diagnostic;
use cardpress_core::blob::Blob;
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_interchange::export::{Copies, Job};
use cardpress_runtime::{Database, FieldKind};
use cardpress_source::diagnostic::DiagnosticExt;
use std::path::Path;

#[derive(clap::Args)]
pub struct Drawn {
    #[command(flatten)]
    choice: Choice,
    /// The integer field that gives each card's number of copies [default: the game's `quantity`]
    #[arg(long, value_name = "FIELD", conflicts_with = "deck")]
    quantity: Option<String>,
    #[command(flatten)]
    look: Look,
}

impl Drawn {
    /// Has `write` put the cards in `out`, and prints what it says of that.
    pub fn export(
        &self,
        out: &Path,
        terminal: &Terminal,
        write: impl FnOnce(&mut Job<'_>) -> Result<String, Diagnostic>,
    ) -> Result<(), Stop> {
        self.choice.spare_inputs(out)?;
        let Opened { database, sources } = self.choice.selection.open(terminal)?;
        let translated = self.choice.selection.translated(&database)?;
        let (name, mut cards) = self.choice.cards(&database, self.look.art, terminal)?;
        let Blob { schema, .. } = database.as_ref();
        let usual = schema
            .quantity
            .filter(|_| self.choice.deck.is_none())
            .map(|field| &schema.fields[field].name);
        if let Some(field) = self.quantity.as_ref().or(usual) {
            count_copies(translated, field, &mut cards)?;
        }
        if cards.is_empty() {
            let error = Diagnostic::error("there is no card to export");
            return Err(error.with_hint("widen the query").into());
        }
        let compiler = sources.map(|(_, compiler)| compiler);
        let mut job = self.look.job(translated, cards, compiler, terminal)?;
        job.name = name.unwrap_or(job.name);
        let summary = write(&mut job)?;
        terminal.finish(&job.warnings(), || say(summary))
    }
}

/// Gives each card the copies that a field asks for, and drops those that get none.
fn count_copies(db: &Database, name: &str, cards: &mut Vec<Copies<'_>>) -> Result<(), Diagnostic> {
    let field = db.field(name).filter(|field| field.kind() == FieldKind::Integer);
    let field = field.ok_or_else(|| {
        Diagnostic::error(format!("`{name}` is not an integer field of this game"))
    })?;
    for own in cards.iter_mut() {
        let number = own.card.get(field.id()).and_then(|value| value.as_number()).unwrap_or(1);
        let count = u32::try_from(number).ok().filter(|&count| count <= MAX_COPIES);
        own.count = count.ok_or_else(|| {
            let card = printable(own.card.name());
            Diagnostic::error(format!(
                "\"{card}\" asks for {number} copies, and the limit is {MAX_COPIES}"
            ))
        })?;
    }
    cards.retain(|copies| copies.count > 0);
    Ok(())
}
