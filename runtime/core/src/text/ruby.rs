//! Setting a reading in small letters over its base.

use super::font::Ink;
use super::shape::{Piece, Shaper, Slot};
use crate::markup::Ruby;
use crate::model::layout::TextStyle;

/// How far an ideograph's square reaches above its baseline, in ems.
const ASCENT: f32 = 0.88;

impl TextStyle {
    /// How far a reading's baseline lies above its base's, in ems.
    pub(crate) fn ruby_rise(&self) -> f32 {
        ASCENT + 0.02 + (1.0 - ASCENT) * self.ruby_size
    }

    /// The ink of a reading's glyph, given its ink at full size.
    pub(super) fn ruby_ink(&self, Ink([left, right, above, _]): Ink) -> Ink {
        if !right.is_finite() {
            return Ink::NONE;
        }
        // Every reading is as high as its square, so that lines with ruby are evenly spaced.
        let size = self.ruby_size;
        Ink([left * size, right * size, self.ruby_rise() + above.max(ASCENT) * size, 0.0])
    }
}

/// A base and its reading, while they are shaped. Both are first set from the same pen.
#[derive(Clone, Copy, Default)]
pub(super) struct RubyPair {
    pub part: Ruby,
    /// The first piece of the base, and the pen there.
    base: Option<(usize, f32)>,
    /// The first piece of the reading, and its width so far.
    reading: (usize, f32),
}

impl Shaper<'_> {
    pub(super) fn ruby(&mut self, next: Ruby) {
        if self.ruby_pair.part == Ruby::Reading {
            self.settle();
        }
        let here = self.out.pieces.len();
        let base = self
            .ruby_pair
            .base
            .filter(|_| next == Ruby::Reading && self.ruby_pair.part == Ruby::Base);
        self.ruby_pair = RubyPair { part: next, base, reading: (here, 0.0) };
    }

    /// Text inside `<ruby>`. A line breaks before a base, and never inside one.
    pub(super) fn ruby_text(&mut self, text: &str) {
        let (font, size) = (self.setting.font(self.slot), self.setting.style.ruby_size);
        for char in text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }) {
            if self.ruby_pair.part == Ruby::Base {
                if self.ruby_pair.base.is_none() {
                    self.offer_break(char);
                    self.ruby_pair.base = Some((self.out.pieces.len(), self.pen));
                }
                self.glyph(font, char);
            } else if let Some((_, start)) = self.ruby_pair.base {
                let (index, x) = (font.glyph(char), start + self.ruby_pair.reading.1);
                self.out.pieces.push(Piece {
                    x,
                    char,
                    index,
                    slot: self.slot.with(Slot::RUBY, true),
                });
                self.ruby_pair.reading.1 += font.metrics(index).advance * size;
            }
        }
    }

    /// Spreads the narrower of the two over the width of the other.
    fn settle(&mut self) {
        let (Some((first, start)), (split, width)) = (self.ruby_pair.base, self.ruby_pair.reading)
        else {
            return;
        };
        let spare = self.pen - start - width;
        let (base, reading) = self.out.pieces[first..].split_at_mut(split - first);
        let narrower = if spare < 0.0 { base } else { reading };
        // Letters stay together as a word, where ideographs and kana stand apart.
        let apart =
            narrower.iter().all(|piece| piece.slot != Slot::SYMBOL && !piece.char.is_ascii());
        let count = narrower.len() as f32;
        for (index, piece) in narrower.iter_mut().enumerate() {
            piece.x += spare.abs() * if apart { (index as f32 + 0.5) / count } else { 0.5 };
        }
        self.pen -= spare.min(0.0);
        self.ink = Ink::NONE;
        for piece in &self.out.pieces[self.start..] {
            self.ink.add(self.setting.ink(piece), piece.x);
        }
    }
}
