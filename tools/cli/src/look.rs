//! The options that say how cards are drawn, and with what changes.

use crate::Stop;
use crate::terminal::Terminal;
use cardpress_compiler::{Compiler, Diagnostic};
use cardpress_interchange::export::{Copies, Job};
use cardpress_runtime::{Card, Chain, Database, DrawOptions, Modification, Modified, Renderer};
use cardpress_source::diagnostic::DiagnosticExt;

#[derive(clap::Args)]
#[command(next_help_heading = "How cards are drawn")]
pub struct Look {
    /// Which artwork, from 0; a card that has no such artwork shows its first
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub art: usize,
    /// One of the layout's card styles [default: each card's own]
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    /// One of the layout's finishes, or none [default: each card's own]
    #[arg(long, value_name = "NAME")]
    finish: Option<String>,
    /// Where a finish's light is, from 0 to 1
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_negative_numbers = true)]
    tilt: f32,
    /// Change a value, as in 'atk+=500' or 'color=blue'; give it again for more
    #[arg(long, value_name = "CHANGE")]
    set: Vec<String>,
    /// Draw the card back
    #[arg(long)]
    face_down: bool,
    /// Outline each element's box
    #[arg(long)]
    bounds: bool,
}

/// A [`Look`] that has been checked against a game.
pub struct Drawing {
    pub options: DrawOptions,
    chain: Chain,
}

impl Look {
    pub fn check(&self, database: &Database) -> Result<Drawing, Stop> {
        let mut options = DrawOptions::new()
            .art(self.art)
            .bounds(self.bounds)
            .tilt(self.tilt)
            .back(self.face_down);
        if let Some(name) = &self.style {
            options = options.style(name);
        }
        if let Some(name) = &self.finish {
            options = options.finish(name);
        }
        if let Some(card) =
            database.cards().next().filter(|_| self.style.is_some() || self.finish.is_some())
        {
            Renderer::new().render_with(&card, 1, &options)?;
        }
        let read = |text: &String| {
            Modification::parse(database, text)
                .map_err(|error| Diagnostic::error(format!("--set `{text}`: {error}")))
        };
        Ok(Drawing { options, chain: self.set.iter().map(read).collect::<Result<_, _>>()? })
    }

    /// The job of drawing some cards so.
    pub fn job<'a>(
        &self,
        database: &'a Database,
        cards: Vec<Copies<'a>>,
        compiler: Option<Compiler>,
        terminal: &'a Terminal,
    ) -> Result<Job<'a>, Stop> {
        let drawing = self.check(database)?;
        let mut warnings = Vec::new();
        if let Some(first) = cards.first() {
            warnings.extend(drawing.missing_glyph(&first.card)?);
            if self.art > 0 && cards.iter().all(|copies| copies.card.art_count() <= self.art) {
                let warning =
                    Diagnostic::warning(format!("none of these cards has an artwork {}", self.art));
                warnings
                    .push(warning.with_hint("artworks count from 0, so the second is `--art 1`"));
            }
        }
        terminal.warn(&warnings)?;
        let (mut job, progress) = (Job::new(database, cards), terminal.progress());
        (job.options, job.chain, job.compiler) = (drawing.options, drawing.chain, compiler.into());
        job.progress = Box::new(move |done, total| progress("drawing", done, total));
        Ok(job)
    }
}

impl Drawing {
    pub fn modify<'a>(&self, card: &Card<'a>) -> Result<Modified<'a>, Diagnostic> {
        card.modified(&self.chain).map_err(|error| Diagnostic::error(error.to_string()))
    }

    /// The build has checked all other text.
    fn missing_glyph(&self, card: &Card<'_>) -> Result<Option<Diagnostic>, Stop> {
        let is_foreign = |(_, change): (_, &Modification)| !change.to_string().is_ascii();
        if !self.chain.iter().any(is_foreign) {
            return Ok(None);
        }
        let modified = self.modify(card)?;
        let missing = modified.card().layout_with(&self.options)?.missing_characters().next();
        Ok(missing.map(|c| {
            Diagnostic::warning(format!(
                "the blob has no `{c}` (U+{:04X}), so it is drawn as a box",
                c as u32
            ))
            .with_hint("add it to `characters` in layout.yaml")
        }))
    }
}
