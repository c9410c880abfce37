//! Laying out each card, to prove that it has its glyphs and pictures and that its text fits.

use crate::cards::{Card, CardFile};
use crate::check::Localization;
use crate::layout::Design;
use crate::memo::{Memo, key};
use crate::progress::{self, Listener};
use cardpress_core::layout::{Checker, Checklist, PreparedLayout, Problem, ProblemKind};
use cardpress_core::markup::without_ruby;
use cardpress_core::model::fonts::Fonts;
use cardpress_core::model::pictures::Pictures;
use cardpress_core::model::schema::NAME;
use cardpress_core::text::script::unshapeable;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, PlaceExt, brief, suggest_symbol};
use rayon::prelude::*;
use std::sync::Arc;

/// Proves that cards can be drawn. It remembers those that it has proved, so after an edit it lays
/// out only the cards that changed.
#[derive(Default)]
pub struct FitProver {
    /// The key is made of a file's path and all that decides how its cards are laid out.
    findings: Memo<Arc<Findings>>,
}

/// What laying out one file's cards found.
#[derive(Default)]
struct Findings {
    /// The [`CardFile::key`] of the version of the file that was laid out.
    file_key: u64,
    diagnostics: Vec<Diagnostic>,
    /// The sorted hashes of the cards that have no problem.
    clean: Vec<u64>,
}

impl FitProver {
    /// Lays out every card of one language. `fonts_key` is a hash of all that decides the `fonts`.
    pub fn prove(
        &self,
        localization: &mut Localization,
        fonts: Fonts,
        fonts_key: u64,
        listener: &Listener,
        report: &mut Vec<Diagnostic>,
    ) {
        let Localization { schema, design, files, gaps } = localization;
        // A picture's pixels have no bearing on where anything lies.
        let Ok(prepared) =
            PreparedLayout::new(schema, design.layout.clone(), fonts, Pictures::default())
        else {
            let message = "the layout or one of its fonts has lengths too large to draw";
            return report.push(Diagnostic::error(message));
        };
        let checklist = Checklist::new(&prepared);
        let layout_key = key((&schema, &design.layout, design.hash, fonts_key));
        let step = progress::stage(listener, "fitting text", files.len());
        let check = |file: &Arc<CardFile>| {
            let key = key((&file.source.path, layout_key));
            let mut found = self.findings.get(key).unwrap_or_default();
            if found.file_key != file.key {
                let checker = || Checker::new(&prepared, schema, &checklist);
                found = self.findings.insert(key, check_file(file, &found, design, checker).into());
            }
            step();
            found.diagnostics.clone()
        };
        let drawing: Vec<_> = files.par_iter().flat_map_iter(check).collect();
        match gaps.take() {
            Some(mut gaps) => {
                gaps.drawing = drawing;
                gaps.report(&schema.game, &schema.language, report);
            }
            None => report.extend(drawing),
        }
    }

    /// Forgets the files that were not looked at since the last call.
    pub fn sweep(&mut self) {
        self.findings.sweep();
    }
}

/// `before` is what an earlier version of the file gave with the same layout.
fn check_file<'a>(
    file: &CardFile,
    before: &Findings,
    design: &Design,
    new_checker: impl Fn() -> Checker<'a> + Sync,
) -> Findings {
    /// This many cards are enough work for a thread to be worth waking.
    const BATCH: usize = 128;
    let check_batch = |cards: &[Card]| {
        let (mut checker, mut found) = (new_checker(), Findings::default());
        for card in cards.iter().filter(|card| card.sound) {
            let reported = found.diagnostics.len();
            if before.clean.binary_search(&card.hash).is_err() {
                check_card(card, file, design, &mut checker, &mut found.diagnostics);
            }
            found.clean.extend((found.diagnostics.len() == reported).then_some(card.hash));
        }
        found
    };
    let mut all = Findings { file_key: file.key, ..Findings::default() };
    for found in file.cards.par_chunks(BATCH).map(check_batch).collect::<Vec<_>>() {
        all.diagnostics.extend(found.diagnostics);
        all.clean.extend(found.clean);
    }
    all.clean.sort_unstable();
    all
}

fn check_card(
    card: &Card,
    file: &CardFile,
    design: &Design,
    checker: &mut Checker<'_>,
    report: &mut Vec<Diagnostic>,
) {
    let faces = if card.faces.is_empty() { std::slice::from_ref(card) } else { &card.faces };
    let records: Vec<_> = faces.iter().map(Card::record).collect();
    for side in 0..if card.sided { faces.len() } else { 1 } {
        for problem in checker.check(&records, side) {
            let face = design.layout.element(problem.element).face.unwrap_or(side);
            let mut diagnostic = explain(&problem, &faces[face], file, design);
            diagnostic.set_card(card.id());
            report.push(diagnostic);
        }
    }
    report.extend(undrawn(card, file, design));
}

/// Warns of a face that has no side, and that no element reads.
fn undrawn(card: &Card, file: &CardFile, design: &Design) -> Option<Diagnostic> {
    let is_read =
        |index: usize| design.layout.elements.iter().any(|element| element.face == Some(index));
    let index = (1..card.faces.len()).find(|&index| !card.sided && !is_read(index))?;
    let hint = format!(
        "give it a side with `sides` in game.yaml, or add elements with `face: {}`",
        index + 1
    );
    let mut warning = card.faces[index]
        .place(&file.source, None)
        .warning("this face is not drawn")
        .with_hint(hint);
    warning.set_card(card.id());
    Some(warning)
}

fn explain(problem: &Problem, card: &Card, file: &CardFile, design: &Design) -> Diagnostic {
    let element = design.layout.element(problem.element);
    let origin = &design.origins[problem.element.index()][problem.case];
    let content = &element.cases[problem.case].content;
    let printed = content.as_text().into_iter().flat_map(|text| text.fields());
    let selectors = content.image().into_iter().flat_map(|image| &image.selectors);
    let fields: Vec<usize> = printed.chain(selectors.map(|selector| selector.field)).collect();
    let text_of = |field: usize| &*card.cells[field].text;
    let longest = fields.iter().copied().max_by_key(|&field| text_of(field).len());
    let holding = |wanted: &str| {
        let field = fields.iter().copied().find(|&field| text_of(field).contains(wanted));
        let place = card.place(&file.source, field.or(longest));
        place.narrowed(wanted)
    };
    let name = brief(&without_ruby(text_of(NAME)).collect::<String>());
    match &problem.kind {
        ProblemKind::MissingGlyph { char, .. } if let Some(script) = unshapeable(*char) => holding(&char.to_string())
            .warning(format!("\"{name}\" has text in {script}, which Cardpress cannot shape, so it shows boxes there"))
            .with_hint("letters that join, stack or run right to left are not supported; draw such text as a picture"),
        ProblemKind::MissingGlyph { char, font } => {
            let (font, code) = (&design.fonts[font.index()].name, *char as u32);
            holding(&char.to_string())
                .warning(format!("the font `{font}` has no `{char}` (U+{code:04X}), so \"{name}\" shows a box there"))
                .with_hint(match &card.original {
                    Some(_) => "under `languages` in layout.yaml, give this language a `fallback` font that has it",
                    None => "in layout.yaml, give the font a `fallback` that has it, or `substitute` another character",
                })
        }
        ProblemKind::TooSmall { size, min_size } => card
            .place(&file.source, longest)
            .warning(format!(
                "the {} of \"{name}\" only fits at size {:.1}, under the least of {min_size}",
                element.name,
                (size * 10.0).floor() / 10.0
            ))
            .with_hint("shorten it, or enlarge its box"),
        ProblemKind::UnknownSymbol(symbol) => {
            let names = design.layout.symbols.iter().map(|symbol| &*symbol.name);
            holding(&format!("{{{symbol}}}"))
                .warning(format!("there is no symbol `{symbol}`, so \"{name}\" shows it in braces"))
                .with_hint(suggest_symbol(symbol, names))
        }
        ProblemKind::MissingImage(index) => card
            .place(&file.source, longest)
            .error(format!(
                "\"{name}\" needs the picture `{}`, which is not there",
                origin.files[*index]
            ))
            .with_hint("add the file")
            .with_related(&origin.place, "the layout asks for it here"),
    }
}
