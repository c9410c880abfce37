//! Finding what a card would draw badly, so that the build can say so.

use super::{PreparedLayout, SceneBuilder, SceneRequest};
use crate::model::ids::{ElementId, FontId};
use crate::model::layout::{Case, Element};
use crate::model::record::MemoryRecord;
use crate::model::schema::Schema;
use crate::text::gauge::Gauge;
use crate::text::script::unshapeable;

/// A text that lacks more glyphs than this lacks a font, and one message says so as well as many.
const MAX_MISSING: usize = 4;

/// Something that a card draws badly, and which case of which element draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub element: ElementId,
    pub case: usize,
    pub kind: ProblemKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProblemKind {
    /// The character is drawn as a box.
    MissingGlyph { char: char, font: FontId },
    /// The text fits only at a size that is under its least.
    TooSmall { size: f32, min_size: f32 },
    /// The text names a symbol that the layout lacks.
    UnknownSymbol(String),
    /// The game has no file for the image's choice with this index.
    MissingImage(usize),
}

/// What there is to check of each card. It is worked out once for a layout.
#[derive(Debug)]
pub struct Checklist {
    /// Each card style's front and back, with only the elements that bear on a problem.
    sides: Vec<Vec<ElementId>>,
    /// The gauge of each case of each element, if it is a text that can have one.
    gauges: Vec<Vec<Option<Gauge>>>,
}

impl Checklist {
    pub fn new(prepared: &PreparedLayout) -> Self {
        let layout = &prepared.layout;
        // Another text makes way for the ink of these, so they must be laid out.
        let cases = layout.elements.iter().flat_map(|element| &element.cases);
        let avoided: Vec<_> = cases
            .filter_map(|case| layout.elements.get(case.content.as_text()?.fill_to?.index()))
            .map(|element| &element.name)
            .collect();
        let is_avoided = |element: &Element| avoided.contains(&&element.name);
        let may_fail = |case: &Case| {
            case.content.as_text().is_some()
                || case.content.image().is_some_and(|image| image.choices.contains(&None))
        };
        let matters = |id: &ElementId| {
            let element = layout.element(*id);
            is_avoided(element) || element.cases.iter().any(may_fail)
        };
        let mut sides = Vec::new();
        for side in layout.card_styles.iter().flat_map(|style| [&style.front, &style.back]) {
            let side: Vec<_> = side.iter().copied().filter(matters).collect();
            if !side.is_empty() && !sides.contains(&side) {
                sides.push(side);
            }
        }
        let gauges = |element: &Element| {
            let gauge = |case: &Case| {
                let text = case.content.as_text().filter(|_| !is_avoided(element))?;
                Gauge::new(prepared.setting(&text.style))
            };
            element.cases.iter().map(gauge).collect()
        };
        Self { sides, gauges: layout.elements.iter().map(gauges).collect() }
    }

    pub(super) fn gauge(&self, element: ElementId, case: usize) -> Option<&Gauge> {
        self.gauges[element.index()][case].as_ref()
    }
}

/// Checks cards, one after another, in the same memory.
pub struct Checker<'a> {
    prepared: &'a PreparedLayout,
    schema: &'a Schema,
    checklist: &'a Checklist,
    builder: SceneBuilder,
}

impl<'a> Checker<'a> {
    pub fn new(prepared: &'a PreparedLayout, schema: &'a Schema, checklist: &'a Checklist) -> Self {
        Self { prepared, schema, checklist, builder: SceneBuilder::default() }
    }

    /// Lists the problems of one side of a card, in each card style and with its back. `faces` are
    /// the card's faces, or the card alone, and `side` is the index of the one that is drawn.
    pub fn check(&mut self, faces: &[MemoryRecord<'_>], side: usize) -> Vec<Problem> {
        let problems = self.find(faces, side, Some(self.checklist));
        // A gauge must never hide a problem that the real layout has.
        debug_assert_eq!(problems, self.find(faces, side, None));
        problems
    }

    fn find(
        &mut self,
        faces: &[MemoryRecord<'_>],
        side: usize,
        gauges: Option<&Checklist>,
    ) -> Vec<Problem> {
        let face = |index: Option<usize>| faces.get(index.unwrap_or(side)).copied();
        let mut problems = Vec::new();
        for elements in &self.checklist.sides {
            let request = SceneRequest { elements, ..SceneRequest::default() };
            self.builder.build(self.prepared, self.schema, request, gauges, face);
            self.add_text_problems();
            for problem in self.builder.problems.drain(..) {
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
            }
        }
        problems
    }

    /// A game would only be slowed by looking for these, so the builder does not.
    fn add_text_problems(&mut self) {
        let mut problems = std::mem::take(&mut self.builder.problems);
        let scene = self.builder.scene();
        for group in &scene.groups {
            let case = &self.prepared.layout.element(group.element).cases[group.case];
            let Some((block, text)) = scene.text_of(group).zip(case.content.as_text()) else {
                continue;
            };
            let mut report =
                |kind| problems.push(Problem { element: group.element, case: group.case, kind });
            let (size, min_size) = (block.fit.size, text.style.min_size);
            if size < min_size {
                report(ProblemKind::TooSmall { size, min_size });
            }
            for piece in scene.missing_glyphs(block).take(MAX_MISSING) {
                let font = block.paint.style(piece.slot).font;
                report(ProblemKind::MissingGlyph { char: piece.char, font });
                if unshapeable(piece.char).is_some() {
                    break;
                }
            }
        }
        self.builder.problems = problems;
    }
}
