//! Baked fonts, with their small capitals, fallbacks and kerning already resolved.

use super::ids::ChunkId;

/// Kerning is measured in this many parts of an em.
pub const KERNING_UNITS: f32 = 4096.0;
/// Ink is measured in this many parts of an em. A bitmap's pixels to the em are a multiple of it.
pub const INK_UNITS: f32 = 64.0;

/// The fonts of one language of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fonts {
    pub faces: Vec<FontFace>,
}

/// One font at one weight and slant, with just the glyphs that a game needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FontFace {
    /// A hash of the glyphs and their order, which caches use as a key.
    pub hash: u64,
    /// The size that the bitmaps were drawn at.
    pub pixels_per_em: f32,
    /// The height of a capital letter, in ems.
    pub cap_height: f32,
    /// The characters that it has, sorted. The glyph of `chars[i]` is `glyphs[i + 1]`.
    pub chars: Vec<char>,
    /// The first glyph is the box that stands for a missing character.
    pub glyphs: Vec<Glyph>,
    /// The pairs that are kerned, sorted by their left glyph and then their right.
    pub kerning: Vec<Kern>,
    /// The chunk that holds the bitmaps, as one byte of coverage for each pixel.
    pub atlas: ChunkId,
    pub atlas_width: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glyph {
    /// How far the pen moves after it, in ems.
    pub advance: f32,
    /// Layout reads this and not the bitmap's size, so lines break alike whatever width the blob
    /// was baked for.
    pub ink: GlyphInk,
    /// How many pixels the bitmap's left edge lies to the right of the pen.
    pub left: i16,
    /// How many pixels the bitmap's top edge lies above the baseline.
    pub top: i16,
    pub width: u16,
    pub height: u16,
    /// The bitmap's left edge in the atlas.
    pub x: u32,
    /// The bitmap's top edge in the atlas.
    pub y: u32,
}

/// The bounds of a glyph's outline, from the pen, in [`INK_UNITS`]. A blank glyph has all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GlyphInk {
    pub left: i16,
    pub right: i16,
    pub above: i16,
    pub below: i16,
}

/// What is added to the space between two glyphs, in [`KERNING_UNITS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kern {
    pub left: u16,
    pub right: u16,
    pub amount: i16,
}
