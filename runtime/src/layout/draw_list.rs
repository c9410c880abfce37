//! Where a card's elements lie: the result of layout, and the input of drawing.

use super::Plan;
use crate::format::layout::{Case, Content};
use crate::text::fit::Fit;
use crate::text::font::MISSING;
use crate::text::shape::{Gap, SYMBOL, Shaped};
use crate::{Card, Rect};
use std::ops::Range;

/// One laid-out card. It borrows nothing, so a renderer can reuse its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub elements: Vec<Placed>,
    pub lines: Vec<PlacedLine>,
    pub shaped: Shaped,
    /// Each element that named a symbol which the layout lacks, and the name.
    pub unknown_symbols: Vec<(usize, String)>,
    pub(super) answers: Vec<Option<bool>>,
    pub(super) scratch: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Placed {
    pub element: usize,
    pub case: usize,
    pub bounds: Rect,
    pub ink: Rect,
    /// Of an image or a row: the index among its picture's images, and how many to draw.
    pub choice: usize,
    pub count: u32,
    /// Of a text.
    pub fit: Fit,
    pub lines: Range<usize>,
}

impl Placed {
    pub fn case<'a>(&self, plan: &'a Plan) -> &'a Case {
        &plan.layout.elements[self.element].cases[self.case]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PlacedLine {
    pub words: Range<usize>,
    pub baseline: f32,
    pub ink: Rect,
}

/// The elements that a card draws, back to front, in card units.
///
/// For pixels, multiply by the width drawn over the width in [`crate::Database::card_size`].
#[derive(Clone)]
pub struct DrawList<'a> {
    plan: &'a Plan,
    placement: Placement,
}

impl<'a> DrawList<'a> {
    pub(crate) fn new(plan: &'a Plan, elements: &[u32], card: &Card<'_>) -> Self {
        let mut placement = Placement::default();
        plan.place(&card.db.schema, elements, |number| card.numbered(number), &mut placement);
        Self { plan, placement }
    }

    /// The elements, back to front. Those with nothing to draw are left out.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'_>> + DoubleEndedIterator {
        self.placement.elements.iter().map(|placed| Element { list: self, placed })
    }

    /// The element with this name, if the card draws it.
    pub fn element(&self, name: &str) -> Option<Element<'_>> {
        self.elements().find(|element| element.name() == name)
    }

    /// The topmost element whose box holds a point. [`crate::Pose::locate`] gives the point.
    pub fn element_at(&self, x: f32, y: f32) -> Option<Element<'_>> {
        self.elements().rfind(|element| element.bounds().contains(x, y))
    }

    /// The characters that are drawn as boxes, as the blob has no glyph for them. The build reports
    /// those of printed cards, so this is for text that is set in play.
    pub fn missing_characters(&self) -> impl Iterator<Item = char> {
        let pieces = self.placement.shaped.pieces.iter();
        pieces
            .filter(|piece| piece.index == MISSING && piece.slot != SYMBOL)
            .map(|piece| piece.char)
    }
}

impl std::fmt::Debug for DrawList<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.elements()).finish()
    }
}

/// One element of a laid-out card.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    list: &'a DrawList<'a>,
    placed: &'a Placed,
}

impl<'a> Element<'a> {
    /// Its name in `layout.yaml`.
    pub fn name(&self) -> &'a str {
        &self.list.plan.layout.elements[self.placed.element].name
    }

    /// The box that the layout gives it. A row's box spans all its symbols.
    pub fn bounds(&self) -> Rect {
        let case = self.placed.case(self.list.plan);
        if matches!(case.content, Content::Row(_)) { self.placed.ink } else { self.placed.bounds }
    }

    /// The part of the box that it draws on.
    pub fn ink(&self) -> Rect {
        self.placed.ink
    }

    /// A text's font size after fitting.
    pub fn size(&self) -> Option<f32> {
        (!self.placed.lines.is_empty()).then_some(self.placed.fit.size)
    }

    /// A text's width as a share of its natural width: 1 if it is not squeezed.
    pub fn squeeze(&self) -> Option<f32> {
        self.size().map(|_| self.placed.fit.squeeze)
    }

    /// A text's lines, from the top.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line<'a>> + use<'a> {
        let list = self.list;
        list.placement.lines[self.placed.lines.clone()].iter().map(move |line| Line { list, line })
    }
}

impl std::fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut out = f.debug_struct("Element");
        out.field("name", &self.name()).field("ink", &self.ink()).field("size", &self.size());
        out.field("lines", &self.lines().collect::<Vec<_>>()).finish()
    }
}

/// One line of a text.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    list: &'a DrawList<'a>,
    line: &'a PlacedLine,
}

impl Line<'_> {
    /// Its words, without tags or ruby, and with symbols in braces.
    pub fn text(&self) -> String {
        let shaped = &self.list.placement.shaped;
        let mut text = String::new();
        let mut gap = Gap::Tight;
        for word in &shaped.words[self.line.words.clone()] {
            text.extend((gap == Gap::Space).then_some(' '));
            for piece in &shaped.pieces[word.pieces()] {
                if piece.slot == SYMBOL {
                    let symbol = &self.list.plan.layout.symbols[usize::from(piece.index)];
                    text.extend(["{", &symbol.name, "}"]);
                } else if !piece.is_ruby() {
                    text.push(piece.char);
                }
            }
            gap = word.gap;
        }
        text
    }

    /// The rectangle that its glyphs and symbols cover.
    pub fn ink(&self) -> Rect {
        self.line.ink
    }

    /// The `y` that its letters stand on.
    pub fn baseline(&self) -> f32 {
        self.line.baseline
    }
}

impl std::fmt::Debug for Line<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text().fmt(f)
    }
}
