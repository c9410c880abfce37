//! A baked face that is ready to use: its numbers are checked, and its glyphs are measured in ems.

use super::opentype::PartShaper;
use crate::model::fonts::{FontFace, Glyph, GlyphInk, INK_UNITS, KERNING_UNITS};
use crate::model::pictures::Region;

/// The glyph that stands for a missing character.
pub const MISSING: u16 = 0;

/// The ink of a glyph or a word, in ems from the pen. Left is negated, so that `max` unites two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ink([f32; 4]);

impl Ink {
    pub const NONE: Self = Self([f32::NEG_INFINITY; 4]);

    pub fn new(left: f32, right: f32, above: f32, below: f32) -> Self {
        Self([-left, right, above, below])
    }

    pub fn is_none(self) -> bool {
        !self.right().is_finite()
    }

    pub fn left(self) -> f32 {
        -self.0[0]
    }

    pub fn right(self) -> f32 {
        self.0[1]
    }

    pub fn above(self) -> f32 {
        self.0[2]
    }

    pub fn below(self) -> f32 {
        self.0[3]
    }

    /// `by` is more than 0.
    pub fn scaled(self, by: f32) -> Self {
        Self(self.0.map(|side| side * by))
    }

    pub fn raised(self, by: f32) -> Self {
        Self::new(self.left(), self.right(), self.above() + by, self.below() - by)
    }

    /// Adds other ink whose pen is at `x`.
    #[inline]
    pub fn add(&mut self, other: Self, x: f32) {
        let shift = [-x, x, 0.0, 0.0];
        for ((own, other), shift) in self.0.iter_mut().zip(other.0).zip(shift) {
            *own = larger(*own, other + shift);
        }
    }
}

/// The greater of two numbers. This is one instruction, where `f32::max` needs four to deal with NaN.
#[inline]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Metrics {
    pub ink: Ink,
    pub advance: f32,
}

#[derive(Debug)]
pub struct Font {
    pub face: FontFace,
    metrics: Vec<Metrics>,
    /// There is one for each of the face's parts.
    pub(super) shapers: Vec<PartShaper>,
}

impl Font {
    /// It gives `None` if the face's numbers make no sense.
    pub fn new(face: FontFace) -> Option<Self> {
        let is_sound = (1.0..=8192.0).contains(&face.pixels_per_em)
            && (0.0..=16.0).contains(&face.cap_height)
            && (1..usize::from(u16::MAX)).contains(&face.glyphs.len())
            && face.glyphs.iter().all(|glyph| is_sound(glyph, face.pixels_per_em))
            && has_sound_parts(&face);
        if !is_sound {
            return None;
        }
        let metrics = face.glyphs.iter().map(|glyph| {
            let [left, right, above, below] = sides(glyph.ink).map(|side| side / INK_UNITS);
            let ink = if right > left { Ink::new(left, right, above, below) } else { Ink::NONE };
            Metrics { ink, advance: glyph.advance }
        });
        let shapers = face.parts.iter().map(|_| PartShaper::default()).collect();
        Some(Self { metrics: metrics.collect(), shapers, face })
    }

    /// The index of a character among those that the face has.
    #[inline]
    pub(super) fn find(&self, c: char) -> Option<usize> {
        // ASCII sorts first, and a face most often has all of it.
        let guess = (c as usize).wrapping_sub(' ' as usize);
        if self.face.chars.get(guess) == Some(&c) {
            return Some(guess);
        }
        self.face.chars.binary_search(&c).ok()
    }

    #[inline]
    pub(crate) fn metrics(&self, glyph: u16) -> &Metrics {
        &self.metrics[usize::from(glyph)]
    }

    /// The picture of a glyph that has colours of its own. It covers the glyph's ink.
    pub fn picture(&self, glyph: u16) -> Option<&Region> {
        let pictures = &self.face.pictures;
        let index = pictures.binary_search_by_key(&glyph.into(), |picture| picture.glyph).ok()?;
        Some(&pictures[index].region)
    }

    /// What a face with no parts adds between two glyphs, in ems.
    pub(super) fn kerning(&self, left: u16, right: u16) -> f32 {
        let pairs = &self.face.kerning;
        let found = pairs.binary_search_by_key(&(left, right), |kern| (kern.left, kern.right));
        f32::from(found.map_or(0, |at| pairs[at].amount)) * (1.0 / KERNING_UNITS)
    }
}

/// Whether each character leads to a part, and each part to glyphs that the face has.
fn has_sound_parts(face: &FontFace) -> bool {
    if face.parts.is_empty() {
        return face.glyphs.len() == face.chars.len() + 1;
    }
    let has_glyphs = |first: u32, count: usize| {
        (first as usize).checked_add(count).is_some_and(|end| end <= face.glyphs.len())
    };
    face.sources.len() == face.chars.len()
        && face.sources.iter().all(|source| usize::from(source.part) < face.parts.len())
        && face.parts.iter().all(|part| has_glyphs(part.first_glyph, part.glyphs.len()))
}

/// Text is fitted by its ink and drawn by its bitmaps, so a bitmap that is far larger than its ink
/// would ask for a mask far larger than the card.
fn is_sound(glyph: &Glyph, pixels_per_em: f32) -> bool {
    /// What rounding may add to a bitmap, in pixels.
    const SLACK: f32 = 2.0;
    let [left, right, above, below] = sides(glyph.ink);
    let holds =
        |ink: f32, pixels: u16| f32::from(pixels) <= ink / INK_UNITS * pixels_per_em + SLACK;
    (0.0..=64.0).contains(&glyph.advance)
        && holds(right - left, glyph.width)
        && holds(above + below, glyph.height)
}

fn sides(ink: GlyphInk) -> [f32; 4] {
    [ink.left, ink.right, ink.above, ink.below].map(f32::from)
}
