//! The `FONT` section: baked faces, with small caps, fallbacks and kerning resolved.

use rkyv::{Archive, Deserialize, Serialize};

/// Kerning is in this many parts of an em.
pub const KERNING_UNITS: f32 = 4096.0;
/// Ink is in this many parts of an em. Bitmaps have a multiple of it as their pixels to the em.
pub const INK_UNITS: f32 = 64.0;

#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Fonts {
    pub faces: Vec<Face>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Face {
    /// Identifies the glyphs and their order.
    pub hash: u64,
    /// The bitmaps' pixels to the em.
    pub pixels_per_em: f32,
    /// In ems.
    pub cap_height: f32,
    /// Sorted. The glyph of `chars[i]` is `glyphs[i + 1]`.
    pub chars: Vec<char>,
    /// The first is the box that stands for a missing character.
    pub glyphs: Vec<Glyph>,
    /// Sorted by pair.
    pub kerning: Vec<Kern>,
    /// The chunk that holds the atlas: a byte of coverage a pixel.
    pub atlas: u32,
    pub atlas_width: u32,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Glyph {
    /// In ems.
    pub advance: f32,
    /// Left, right, above and below, in [`INK_UNITS`]. Layout reads these and not the bitmap's
    /// size, so lines break alike whatever width the blob was baked for. All zero if blank.
    pub ink: [i16; 4],
    /// Pixels from the pen right to the bitmap's left edge, and up to its top edge.
    pub left: i16,
    pub top: i16,
    pub width: u16,
    pub height: u16,
    /// The bitmap's place in the atlas.
    pub x: u32,
    pub y: u32,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug)]
pub struct Kern {
    pub pair: [u16; 2],
    pub amount: i16,
}
