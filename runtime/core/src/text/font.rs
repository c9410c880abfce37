//! A baked face, with tables that make shaping ASCII a few loads a character.

use crate::model::fonts::{FontFace, Glyph, GlyphInk, INK_UNITS, KERNING_UNITS};

/// Glyphs below this have their kerning in a square table. ASCII sorts first, so it is covered.
const DENSE: usize = 128;
/// The glyph that stands for a missing character.
pub const MISSING: u16 = 0;

/// The ink of a glyph or a word, in ems from the pen. Left is negated, so that `max` unites two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ink(pub [f32; 4]);

impl Ink {
    pub const NONE: Self = Self([f32::NEG_INFINITY; 4]);

    pub fn new(left: f32, right: f32, above: f32, below: f32) -> Self {
        Self([-left, right, above, below])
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
    ascii: [u16; 128],
    metrics: Vec<Metrics>,
    dense_kerning: Box<[[i16; DENSE]; DENSE]>,
}

impl Font {
    /// It gives `None` if the face's numbers make no sense.
    pub fn new(face: FontFace) -> Option<Self> {
        let sound = (1.0..=8192.0).contains(&face.pixels_per_em)
            && (0.0..=16.0).contains(&face.cap_height)
            && face.glyphs.len() == face.chars.len() + 1
            && face.glyphs.len() < usize::from(u16::MAX)
            && face.glyphs.iter().all(|glyph| is_sound(glyph, face.pixels_per_em));
        if !sound {
            return None;
        }
        let metrics = face.glyphs.iter().map(|glyph| {
            let [left, right, above, below] = sides(glyph.ink).map(|side| side / INK_UNITS);
            let ink = if right > left { Ink::new(left, right, above, below) } else { Ink::NONE };
            Metrics { ink, advance: glyph.advance }
        });
        let mut dense_kerning = Box::new([[0; DENSE]; DENSE]);
        for kern in &face.kerning {
            let [left, right] = [kern.left, kern.right].map(usize::from);
            if left < DENSE && right < DENSE {
                dense_kerning[left][right] = kern.amount;
            }
        }
        let ascii = std::array::from_fn(|code| search(&face, char::from(code as u8)));
        Some(Self { ascii, metrics: metrics.collect(), dense_kerning, face })
    }

    #[inline]
    pub(crate) fn glyph(&self, c: char) -> u16 {
        self.ascii.get(c as usize).copied().unwrap_or_else(|| search(&self.face, c))
    }

    #[inline]
    pub(crate) fn metrics(&self, glyph: u16) -> &Metrics {
        &self.metrics[usize::from(glyph)]
    }

    /// What to add between two glyphs, in ems.
    #[inline]
    pub(crate) fn kerning(&self, left: u16, right: u16) -> f32 {
        let amount = if usize::from(left | right) < DENSE {
            self.dense_kerning[usize::from(left) % DENSE][usize::from(right) % DENSE]
        } else {
            let pairs = &self.face.kerning;
            let found = pairs.binary_search_by_key(&(left, right), |kern| (kern.left, kern.right));
            found.map_or(0, |at| pairs[at].amount)
        };
        f32::from(amount) * (1.0 / KERNING_UNITS)
    }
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

fn search(face: &FontFace, c: char) -> u16 {
    face.chars.binary_search(&c).map_or(MISSING, |index| index as u16 + 1)
}
