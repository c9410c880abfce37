//! Laying out each card, to prove that it has its glyphs and pictures and that its text fits.

use super::{Card, CardFile};
use crate::Diagnostic;
use crate::diagnostic::{brief, suggest_symbol};
use crate::layout::Design;
use cardpress_runtime::format::layout::Content;
use cardpress_runtime::format::schema::{NAME, Schema};
use cardpress_runtime::internal::{Plan, Problem, ProblemKind, unshapeable, without_ruby};
use rayon::prelude::*;

/// What laying out one file's cards found.
#[derive(Default)]
pub(crate) struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// The sorted hashes of the cards that have no problem.
    clean: Vec<u64>,
}

/// `before` is what an earlier version of the file gave with this plan.
pub(crate) fn check(
    file: &CardFile,
    before: &Findings,
    schema: &Schema,
    design: &Design,
    plan: &Plan,
) -> Findings {
    /// Enough work for a thread to be worth waking.
    const BATCH: usize = 128;
    let check_batch = |cards: &[Card]| {
        let (mut problems_of, mut found) = (plan.checker(schema), Findings::default());
        for card in cards.iter().filter(|card| card.sound) {
            let reported = found.diagnostics.len();
            if before.clean.binary_search(&card.hash).is_err() {
                let faces =
                    if card.faces.is_empty() { std::slice::from_ref(card) } else { &card.faces };
                let records: Vec<_> = faces.iter().map(Card::record).collect();
                for side in 0..if card.sided { faces.len() } else { 1 } {
                    for problem in problems_of(&records, side) {
                        let number = usize::from(design.layout.elements[problem.element].face);
                        let mut diagnostic = explain(
                            &problem,
                            &faces[number.checked_sub(1).unwrap_or(side)],
                            file,
                            design,
                        );
                        diagnostic.set_card(card.id());
                        found.diagnostics.push(diagnostic);
                    }
                }
                found.diagnostics.extend(undrawn(card, file, design));
            }
            found.clean.extend((found.diagnostics.len() == reported).then_some(card.hash));
        }
        found
    };
    let mut all = Findings::default();
    for found in file.cards.par_chunks(BATCH).map(check_batch).collect::<Vec<_>>() {
        all.diagnostics.extend(found.diagnostics);
        all.clean.extend(found.clean);
    }
    all.clean.sort_unstable();
    all
}

/// Warns of a face that has no side, and that no element reads.
fn undrawn(card: &Card, file: &CardFile, design: &Design) -> Option<Diagnostic> {
    let is_read = |index: usize| {
        design.layout.elements.iter().any(|element| usize::from(element.face) == index + 1)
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

fn explain(problem: &Problem, card: &Card, file: &CardFile, design: &Design) -> Diagnostic {
    let element = &design.layout.elements[problem.element];
    let origin = &design.origins[problem.element][problem.case];
    let fields: Vec<usize> = match &element.cases[problem.case].content {
        Content::Text(text) => text
            .parts
            .iter()
            .flat_map(|part| &part.spans)
            .filter_map(|span| span.field)
            .map(|f| f as usize)
            .collect(),
        Content::Image(picture) => picture.selectors.iter().map(|s| s.field as usize).collect(),
        Content::Row(row) => row.picture.selectors.iter().map(|s| s.field as usize).collect(),
        Content::Fill(_) | Content::Art(_) => Vec::new(),
    };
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
        ProblemKind::MissingGlyph { char, face } => {
            let (font, code) = (&design.faces[*face].name, *char as u32);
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
