//! What the build should say about a laid-out card.

use super::{Placement, Plan};
use crate::format::layout::{Case, Content, Element, NO_IMAGE, Picture};
use crate::format::schema::Schema;
use crate::record::Cells;
use crate::text::font::MISSING;
use crate::text::gauge::Gauge;
use crate::text::script::unshapeable;
use crate::text::shape::{FACE, SYMBOL};

/// A text that lacks more glyphs than this lacks a font, and one message says so as well as many.
const MAX_MISSING: usize = 4;

/// Something that a card draws badly, and which case of which element draws it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Problem {
    pub element: usize,
    pub case: usize,
    pub kind: ProblemKind,
}

/// The ways to draw badly.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum ProblemKind {
    MissingGlyph {
        char: char,
        face: usize,
    },
    TooSmall {
        size: f32,
        min_size: f32,
    },
    UnknownSymbol(String),
    /// The index among the picture's images.
    MissingImage(usize),
}

/// What there is to check of each card.
#[derive(Debug)]
pub(super) struct Checklist {
    /// Each style's front, and each back, with only the elements that bear on a problem.
    sides: Vec<Vec<u32>>,
    /// By element and case.
    gauges: Vec<Vec<Option<Gauge>>>,
}

impl Checklist {
    fn new(plan: &Plan) -> Self {
        let elements = &plan.layout.elements;
        let text = |case: &'_ Case| {
            if let Content::Text(text) = &case.content { text.fill_to } else { None }
        };
        let avoided = elements.iter().flat_map(|element| &element.cases).filter_map(text);
        let avoided =
            Vec::from_iter(avoided.filter_map(|at| Some(&elements.get(at as usize)?.name)));
        let may_fail = |case: &Case| match &case.content {
            Content::Fill(_) | Content::Art(_) => false,
            Content::Image(picture) => picture.images.contains(&NO_IMAGE),
            Content::Row(row) => row.picture.images.contains(&NO_IMAGE),
            Content::Text(_) => true,
        };
        let matters = |at: &u32| {
            let element = &elements[*at as usize];
            avoided.contains(&&element.name) || element.cases.iter().any(may_fail)
        };
        let mut sides = Vec::new();
        for side in plan.layout.styles.iter().flat_map(|style| [&style.front, &style.back]) {
            let side = Vec::from_iter(side.iter().copied().filter(matters));
            if !side.is_empty() && !sides.contains(&side) {
                sides.push(side);
            }
        }
        let gauges = |element: &Element| {
            Vec::from_iter(element.cases.iter().map(|case| match &case.content {
                // Another text makes way for this one's ink, so it must be laid out.
                Content::Text(text) if !avoided.contains(&&element.name) => {
                    Gauge::new(plan.setting(text))
                }
                _ => None,
            }))
        };
        Self { sides, gauges: elements.iter().map(gauges).collect() }
    }
}

impl Plan {
    /// A function that lists the problems of one side of a card, in each style and with its back.
    /// It takes the card's faces, or the card alone, and which is that side's. It reuses its memory.
    pub fn checker<'a>(
        &'a self,
        schema: &'a Schema,
    ) -> impl FnMut(&[Cells<'_>], usize) -> Vec<Problem> + 'a {
        let list = self.checklist.get_or_init(|| Checklist::new(self));
        let mut placement = Placement::default();
        move |faces, side| {
            let face =
                |number: u8| faces.get(usize::from(number).checked_sub(1).unwrap_or(side)).copied();
            let mut find = |gauges| {
                let mut problems = Vec::new();
                for elements in &list.sides {
                    self.place_unproven(schema, elements, face, gauges, &mut placement);
                    self.problems(&placement, &mut problems);
                }
                problems
            };
            let problems = find(&list.gauges);
            debug_assert_eq!(problems, find(&[]));
            problems
        }
    }

    fn problems(&self, placement: &Placement, problems: &mut Vec<Problem>) {
        for placed in &placement.elements {
            let mut report = |kind| {
                let problem = Problem { element: placed.element, case: placed.case, kind };
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
            };
            let missing = |picture: &Picture| {
                let absent = picture.images.get(placed.choice) == Some(&NO_IMAGE);
                absent.then_some(ProblemKind::MissingImage(placed.choice))
            };
            match &placed.case(self).content {
                Content::Fill(_) | Content::Art(_) => {}
                Content::Image(picture) => missing(picture).into_iter().for_each(report),
                Content::Row(row) => missing(&row.picture).into_iter().for_each(report),
                Content::Text(text) => {
                    if placed.fit.size < text.min_size {
                        report(ProblemKind::TooSmall {
                            size: placed.fit.size,
                            min_size: text.min_size,
                        });
                    }
                    let lines = &placement.lines[placed.lines.clone()];
                    let words = lines.iter().flat_map(|l| &placement.shaped.words[l.words.clone()]);
                    let pieces = words.map(|word| word.pieces()).reduce(|a, b| a.start..b.end);
                    let pieces = placement.shaped.pieces[pieces.unwrap_or_default()].iter();
                    let missing =
                        pieces.filter(|piece| piece.index == MISSING && piece.slot != SYMBOL);
                    for piece in missing.take(MAX_MISSING) {
                        let face = text.faces[usize::from(piece.slot & FACE)] as usize;
                        report(ProblemKind::MissingGlyph { char: piece.char, face });
                        if unshapeable(piece.char).is_some() {
                            break;
                        }
                    }
                    for (_, name) in
                        placement.unknown_symbols.iter().filter(|u| u.0 == placed.element)
                    {
                        report(ProblemKind::UnknownSymbol(name.clone()));
                    }
                }
            }
        }
    }
}
