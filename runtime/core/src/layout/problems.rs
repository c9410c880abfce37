//! Finding what a card would draw badly, so that the build can say so.

use super::{PreparedLayout, SceneBuilder, SceneRequest};
use crate::model::fonts::FontPart;
use crate::model::geometry::RectExt;
use crate::model::ids::{ColorRuleId, ElementId, FontId};
use crate::model::layout::{Case, Coat, ColorRef, Decoration, Element, Image};
use crate::model::record::MemoryRecord;
use crate::scene::Origin;
use crate::text::gauge::Gauge;
use crate::text::shaped::{MissingGlyph, PieceKind};

/// A text that lacks more glyphs than this lacks a font, and one message says so as well as many.
const MAX_MISSING: usize = 4;

/// Something that a card draws badly.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// It is `None` for a colour of a finish, which belongs to no element.
    pub origin: Option<Origin>,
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
    /// The text has a tag that the layout lacks, and prints it.
    UnknownTag(String),
    /// The text has `<i>` or `<b>`, and is set in this font, whose family has no such face.
    LacksStyle(FontId),
    /// The text has `<b>` round letters that come from a fallback, which has no bold face.
    LacksBoldFallback,
    /// The game has no file for a picture, or for a mask.
    MissingImage { choice: Choice, is_mask: bool },
    /// A card's values make this text, which is no colour.
    NotAColor { rule: ColorRuleId, text: String },
    /// A colour needs the field with this index, and the card has no value for it.
    ColorLacksValue { rule: ColorRuleId, field: usize },
    /// No case of a named colour is for this card.
    ColorLacksCase(ColorRuleId),
    /// Some of the words of a text in a container lie off the card.
    OffCard,
    /// The children of a row or a column do not fit in it, however small their texts are.
    Overflow,
    /// An `each` has more items than it may draw.
    TooManyItems,
    /// The card has more elements in containers than it may draw.
    TooManyChildren,
}

/// The picture that a card's values ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// It has this index among the image's choices.
    Numbered(usize),
    Named(String),
}

/// What there is to check of each card. It is worked out once for a layout.
#[derive(Debug)]
pub struct Checklist<'a> {
    sides: Vec<CheckedSide>,
    /// The coats, of any finish, whose colours follow a card's values.
    coats: Vec<CheckedCoat>,
    /// The gauge of each case of each element, if it is a text that can have one.
    gauges: Vec<Vec<Option<Gauge<'a>>>>,
}

/// A front or a back, with only the elements that bear on a problem.
#[derive(Debug)]
struct CheckedSide {
    elements: Vec<ElementId>,
    /// The indexes of the card styles that have it.
    styles: Vec<usize>,
}

#[derive(Debug)]
struct CheckedCoat {
    coat: Coat,
    /// The index of its finish.
    finish: usize,
}

impl<'a> Checklist<'a> {
    /// `advances` has the [widest advances](crate::text::gauge::widest_advances) of each font.
    pub fn new(prepared: &PreparedLayout, advances: &'a [&'a [f32]]) -> Self {
        let layout = &prepared.layout;
        // Another text makes way for the ink of these, so they must be laid out.
        let cases = layout.elements.iter().flat_map(|element| &element.cases);
        let avoided: Vec<_> = cases
            .filter_map(|case| layout.elements.get(case.content.as_text()?.fill_to?.index()))
            .map(|element| &element.name)
            .collect();
        let is_avoided = |element: &Element| avoided.contains(&&element.name);
        let varies = |color: ColorRef| matches!(color, ColorRef::Rule(_));
        let may_fail = |case: &Case| {
            case.content.as_text().is_some()
                || !case.content.children().is_empty()
                || case.images().any(Image::may_be_missing)
                || case.colors().any(varies)
        };
        let matters = |id: &ElementId| {
            let element = layout.element(*id);
            is_avoided(element) || element.cases.iter().any(may_fail)
        };
        let mut sides: Vec<CheckedSide> = Vec::new();
        for (index, style) in layout.card_styles.iter().enumerate() {
            let has_same_size = |other: &usize| layout.card_styles[*other].canvas == style.canvas;
            for side in [&style.front, &style.back] {
                let elements: Vec<_> = side.iter().copied().filter(matters).collect();
                let is_same = |side: &&mut CheckedSide| {
                    side.elements == elements && side.styles.iter().all(has_same_size)
                };
                match sides.iter_mut().find(is_same) {
                    Some(same) => same.styles.push(index),
                    None if elements.is_empty() => {}
                    None => sides.push(CheckedSide { elements, styles: vec![index] }),
                }
            }
        }
        let mut coats = Vec::new();
        for (finish, own) in layout.finishes.iter().enumerate() {
            let may_fail = |coat: &&Coat| coat.colors.iter().copied().chain(coat.edge).any(varies);
            let checked = |coat: &Coat| CheckedCoat { coat: coat.clone(), finish };
            coats.extend(own.coats.iter().filter(may_fail).map(checked));
        }
        let gauges = |element: &Element| {
            let gauge = |case: &Case| {
                // A text that is left out has nothing else of it checked either.
                let is_bare =
                    case.decoration == Decoration::default() && !case.colors().any(varies);
                let text = case.content.as_text().filter(|_| is_bare && !is_avoided(element))?;
                Gauge::new(prepared.setting(&text.style), advances)
            };
            element.cases.iter().map(gauge).collect()
        };
        Self { sides, coats, gauges: layout.elements.iter().map(gauges).collect() }
    }

    pub(super) fn gauge(&self, origin: Origin) -> Option<&Gauge<'a>> {
        self.gauges[origin.element.index()][origin.case].as_ref()
    }
}

/// Checks cards, one after another, in the same memory.
pub struct Checker<'a> {
    prepared: &'a PreparedLayout,
    checklist: &'a Checklist<'a>,
    builder: SceneBuilder,
}

impl<'a> Checker<'a> {
    pub fn new(prepared: &'a PreparedLayout, checklist: &'a Checklist<'a>) -> Self {
        Self { prepared, checklist, builder: SceneBuilder::default() }
    }

    /// Lists the problems of one side of a card and of its back, in its own card style and finish,
    /// and in those that a game asks for by name. `faces` are the card's faces, or the card alone,
    /// and `side` is the index of the one that is drawn.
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
        gauges: Option<&Checklist<'_>>,
    ) -> Vec<Problem> {
        let face = |index: Option<usize>| faces.get(index.unwrap_or(side)).copied();
        let (prepared, checklist) = (self.prepared, self.checklist);
        let (styles, finishes) = (&prepared.layout.card_styles, &prepared.layout.finishes);
        let own_style = prepared.own_style(&faces[side]);
        let is_drawn_in = |&index: &usize| {
            let is_by_name = index > 0 && styles[index].when.is_none();
            is_by_name || std::ptr::eq(&styles[index], own_style)
        };
        let sides = checklist.sides.iter().filter(|side| side.styles.iter().any(is_drawn_in));
        let sides =
            sides.map(|side| SceneRequest::new(styles[side.styles[0]].canvas, &side.elements));
        let coats = checklist.coats.iter().filter(|coat| {
            let finish = &finishes[coat.finish];
            let is_own = |card_finish: &_| std::ptr::eq(card_finish, finish);
            finish.when.is_none() || prepared.own_finish(&faces[side]).is_some_and(is_own)
        });
        let coats = coats.map(|coat| SceneRequest {
            coats: std::slice::from_ref(&coat.coat),
            ..SceneRequest::new(own_style.canvas, &[])
        });
        let mut problems = Vec::new();
        for request in sides.chain(coats) {
            self.builder.build(prepared, request, gauges, face);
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
            let case = self.prepared.case(group.origin);
            let Some((block, text)) = scene.text_of(group).zip(case.content.as_text()) else {
                continue;
            };
            let mut report = |kind| problems.push(Problem { origin: Some(group.origin), kind });
            let (size, min_size) = (block.fit.size, text.style.min_size);
            if size < min_size {
                report(ProblemKind::TooSmall { size, min_size });
            }
            // The build looks at the box of an outermost text once, and not for each card.
            let (card, ink) = (scene.canvas.size, group.transform.bounds_of(block.ink));
            let is_on_card = card.to_rect().holds(ink, card.width.max(card.height) * 1e-4);
            if !is_on_card && group.parent.is_some() {
                report(ProblemKind::OffCard);
            }
            for &MissingGlyph { char, font } in
                scene.content(block).shaped.missing.iter().take(MAX_MISSING)
            {
                report(ProblemKind::MissingGlyph { char, font });
            }
            for style in scene.glyph_styles(block) {
                let face = &self.prepared.resources.fonts[style.font.index()].face;
                let draws_some = |part: &FontPart| {
                    let mut pieces = scene.content(block).shaped.pieces.iter();
                    pieces.any(|piece| {
                        piece.look == style.look
                            && piece.kind == PieceKind::Glyph
                            && part.has_glyph(piece.index)
                    })
                };
                if face.lacks_style {
                    report(ProblemKind::LacksStyle(style.font));
                } else if face.parts.iter().filter(|part| part.lacks_bold).any(draws_some) {
                    report(ProblemKind::LacksBoldFallback);
                }
            }
        }
        self.builder.problems = problems;
    }
}
