//! Where the keywords, symbols, names and tagged words of a laid-out text lie.

use super::PreparedLayout;
use crate::model::geometry::{Rect, RectExt};
use crate::scene::{Group, Scene, TextContent, TextLine};
use crate::text::fit::Fit;
use crate::text::font::Ink;
use crate::text::setting::Setting;
use crate::text::shaped::{Piece, PieceKind};
use crate::text::styled::Span;

/// A span's rectangles reach this many ems past its capitals and its baseline, so that a pointer
/// between its letters still finds it.
const REACH: f32 = 0.2;

/// Pieces that lie side by side on one line.
pub(super) struct Stretch<'a> {
    /// The first of them.
    pub piece: &'a Piece,
    /// Their ink and their room. Its `y` is measured from the baseline.
    pub bounds: Rect,
}

/// One line of a text that has been placed.
pub(super) struct PlacedLine<'a> {
    pub setting: Setting<'a>,
    pub content: &'a TextContent,
    pub line: &'a TextLine,
    pub fit: Fit,
}

impl PlacedLine<'_> {
    /// Visits, from the left, each stretch of pieces for which `key` gives the same thing.
    pub fn stretches<K: PartialEq>(
        &self,
        key: impl Fn(&Piece) -> Option<K>,
        mut visit: impl FnMut(Stretch<'_>),
    ) {
        let mut current: Option<(K, Stretch<'_>)> = None;
        for word in self.content.words(self.line) {
            let is_drawn =
                |piece: &&Piece| !matches!(piece.kind, PieceKind::Space | PieceKind::UnusedHyphen);
            for piece in self.content.pieces(word).iter().filter(is_drawn) {
                match (key(piece), &mut current) {
                    (Some(own), Some((key, stretch))) if own == *key => {
                        stretch.bounds = stretch.bounds.union(self.bounds_of(piece, word.origin));
                    }
                    (own, _) => {
                        let stretch = Stretch { piece, bounds: self.bounds_of(piece, word.origin) };
                        let ended =
                            std::mem::replace(&mut current, own.map(|value| (value, stretch)));
                        ended.into_iter().for_each(|(_, stretch)| visit(stretch));
                    }
                }
            }
        }
        current.into_iter().for_each(|(_, stretch)| visit(stretch));
    }

    fn bounds_of(&self, piece: &Piece, origin: f32) -> Rect {
        let Self { setting, fit, line, .. } = self;
        let mut ink = Ink::NONE;
        ink.add(setting.ink(&self.content.styled.looks, piece), piece.x);
        if piece.kind != PieceKind::Symbol {
            ink.add(Ink::new(0.0, piece.advance, setting.cap_height() + REACH, REACH), piece.pen);
        }
        let across = |ems: f32| {
            (origin + ems * fit.size * fit.squeeze).max(line.ink.x).min(line.ink.right())
        };
        let (left, right) = (across(ink.left()), across(ink.right()));
        let height = (ink.above() + ink.below()) * fit.size;
        Rect { x: left, y: -ink.above() * fit.size, width: right - left, height }
    }
}

impl PreparedLayout {
    /// The rectangles of one span of a group's text, from the top, as they lie before the group is
    /// turned. There is one for each line, or more in a line that runs both ways.
    pub fn rects_of_span(&self, scene: &Scene, group: &Group, span: &Span) -> Vec<Rect> {
        let mut rects = Vec::new();
        let Some((block, text)) =
            scene.text_of(group).zip(self.case(group.origin).content.as_text())
        else {
            return rects;
        };
        let (setting, content) = (self.setting(&text.style), scene.content(block));
        let frame = block.bounds.union(block.ink);
        for line in scene.lines(block) {
            let is_inside = |piece: &Piece| span.range.contains(&(piece.at as usize)).then_some(());
            PlacedLine { setting, content, line, fit: block.fit }.stretches(is_inside, |stretch| {
                rects.push(
                    Rect { y: line.baseline + stretch.bounds.y, ..stretch.bounds }
                        .confined_to(frame),
                );
            });
        }
        rects
    }
}
