//! Laying out each card, to prove that it has its glyphs and pictures and that its text fits.

use crate::cards::{Card, CardFile};
use crate::check::Localization;
use crate::explain::Explainer;
use crate::lacks::{Finding, Lack, merge};
use crate::layout::Design;
use crate::memo::{Memo, key};
use crate::progress::{self, Listener};
use cardpress_core::layout::{Checker, Checklist, PreparedLayout};
use cardpress_core::model::fonts::Fonts;
use cardpress_core::model::pictures::Pictures;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, PlaceExt};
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
    diagnostics: Vec<Finding>,
    /// The sorted hashes of the cards that have no problem.
    clean: Vec<u64>,
}

/// The baked fonts of one language.
pub struct ProofFonts<'a> {
    pub fonts: Fonts,
    /// A hash of all that decides their faces.
    pub key: u64,
    /// The widest advances of each face, for the quick proof.
    pub advances: Vec<&'a [f32]>,
}

impl FitProver {
    /// Lays out every card of one language.
    pub fn prove(
        &self,
        localization: &mut Localization,
        ProofFonts { fonts, key: fonts_key, advances }: ProofFonts<'_>,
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
        let checklist = Checklist::new(&prepared, &advances);
        let layout_key = key((&schema, &design.layout, design.hash, fonts_key));
        let step = progress::stage(listener, "fitting text", files.len());
        let check = |file: &Arc<CardFile>| {
            let key = key((&file.source.path, layout_key));
            let mut found = self.findings.get(key).unwrap_or_default();
            if found.file_key != file.key {
                let explainer = Explainer { schema, design, file };
                let checker = || Checker::new(&prepared, &checklist);
                found = self.findings.insert(key, check_file(&explainer, &found, checker).into());
            }
            step();
            found.diagnostics.clone()
        };
        let drawing = merge(files.par_iter().flat_map_iter(check).collect());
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
    explainer: &Explainer<'_>,
    before: &Findings,
    new_checker: impl Fn() -> Checker<'a> + Sync,
) -> Findings {
    /// This many cards are enough work for a thread to be worth waking.
    const BATCH: usize = 128;
    let file = explainer.file;
    let check_batch = |cards: &[Card]| {
        let (mut checker, mut found) = (new_checker(), Findings::default());
        for card in cards.iter().filter(|card| card.sound) {
            let reported = found.diagnostics.len();
            if before.clean.binary_search(&card.hash).is_err() {
                check_card(card, explainer, &mut checker, &mut found.diagnostics);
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
    explainer: &Explainer<'_>,
    checker: &mut Checker<'_>,
    report: &mut Vec<Finding>,
) {
    let faces = if card.faces.is_empty() { std::slice::from_ref(card) } else { &card.faces };
    let records: Vec<_> = faces.iter().map(Card::record).collect();
    for side in 0..if card.sided { faces.len() } else { 1 } {
        for problem in checker.check(&records, side) {
            let face = problem.origin.and_then(|origin| origin.face).unwrap_or(side);
            let mut diagnostic = explainer.explain(&problem, &faces[face]);
            diagnostic.set_card(card.id());
            report.push(Finding { diagnostic, lack: Lack::of(&problem.kind, explainer.design) });
        }
    }
    report.extend(
        undrawn(card, explainer.file, explainer.design)
            .map(|diagnostic| Finding { diagnostic, lack: None }),
    );
}

/// Warns of a face that has no side, and that no element reads.
fn undrawn(card: &Card, file: &CardFile, design: &Design) -> Option<Diagnostic> {
    let is_read = |index: usize| {
        design.layout.elements.iter().any(|element| {
            element.face == Some(index)
                || element.each.as_ref().is_some_and(|each| each.field.is_none())
        })
    };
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
