//! Baked fonts: the glyphs that a game needs, and the tables that choose and place them.

use super::break_hints::BreakHints;
use super::ids::ChunkId;
use super::pictures::Region;

/// Kerning is measured in this many parts of an em.
pub const KERNING_UNITS: f32 = 4096.0;
/// Ink is measured in this many parts of an em. A bitmap's pixels to the em are a multiple of it.
pub const INK_UNITS: f32 = 64.0;
/// A capital of this size stands in for a small capital that a font lacks.
pub const FALSE_SMALL_CAPITAL: f32 = 0.76;

/// The fonts of one language of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fonts {
    pub faces: Vec<FontFace>,
    /// These follow the cards' words as the glyphs do, and so lie here and not in the layout.
    pub break_hints: BreakHints,
}

/// One font at one weight and slant, with just the glyphs that a game needs.
///
/// A face with no parts has one glyph for each character: that of `chars[i]` is `glyphs[i + 1]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FontFace {
    /// A hash of the glyphs and their order, which caches use as a key.
    pub hash: u64,
    /// The size that the bitmaps were drawn at.
    pub pixels_per_em: f32,
    /// The height of a capital letter, in ems.
    pub cap_height: f32,
    /// The characters that it has, sorted.
    pub chars: Vec<char>,
    /// The first glyph is the box that stands for a missing character.
    pub glyphs: Vec<Glyph>,
    /// The pairs that a face with no parts kerns, sorted by their left glyph and then their right.
    pub kerning: Vec<Kern>,
    /// The pages of its atlas, in the order of their glyphs.
    pub pages: Vec<GlyphPage>,
    /// There is one for each font file that it has glyphs from.
    pub parts: Vec<FontPart>,
    /// How each of `chars` is shaped.
    pub sources: Vec<CharSource>,
    /// The glyphs that have colours of their own, sorted. They have no bitmap in the atlas.
    pub pictures: Vec<GlyphPicture>,
    /// It is for text in `<i>` or `<b>`, and its family has no such face.
    pub lacks_style: bool,
}

impl FontFace {
    /// The page that holds the bitmap of the glyph with an index.
    pub fn page_of(&self, glyph: u16) -> Option<&GlyphPage> {
        let after = self.pages.partition_point(|page| page.first_glyph <= glyph.into());
        self.pages.get(after.checked_sub(1)?)
    }

    /// Every chunk that it names.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkId> {
        let of_pictures = self.pictures.iter().map(|picture| picture.region.page);
        self.pages.iter().flat_map(|page| &page.levels).copied().chain(of_pictures)
    }
}

/// The bitmaps of a run of glyphs, as one byte of coverage for each pixel. Pages are small, so a
/// card unpacks few glyphs that it does not show, and a new character changes little of a blob.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GlyphPage {
    /// The page holds the glyphs from this index up to the next page's first.
    pub first_glyph: u32,
    pub width: u32,
    /// The page at its full size, and then at half the size before, for as long as each glyph still
    /// has pixels of its own.
    pub levels: Vec<ChunkId>,
}

/// What a face takes from one font file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FontPart {
    /// A font file that has only the tables of layout, cut down to the glyphs that are needed. The
    /// glyphs keep their ids.
    pub tables: Bytes,
    /// Where a variable font is set.
    pub axes: Vec<AxisValue>,
    /// The file's glyph for each character that shaping may ask for, sorted.
    pub char_map: Vec<MappedChar>,
    /// The file's glyphs that were baked, sorted. The face has them in this order.
    pub glyphs: Vec<PartGlyph>,
    /// The index in the face of the first of them.
    pub first_glyph: u32,
    /// It has glyphs with colours of their own.
    pub is_color: bool,
    /// It is a fallback for text in `<b>`, and its letters are not bold.
    pub lacks_bold: bool,
}

impl FontPart {
    /// Whether the face's glyph with an index is one of this part's.
    pub fn has_glyph(&self, index: u16) -> bool {
        let offset = u32::from(index).checked_sub(self.first_glyph);
        offset.is_some_and(|offset| (offset as usize) < self.glyphs.len())
    }

    /// The id of the file's glyph for a character.
    #[inline]
    pub fn glyph_of(&self, c: char) -> Option<u16> {
        let index = self.char_map.binary_search_by_key(&c, |mapped| mapped.char).ok()?;
        Some(self.char_map[index].glyph)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bytes(pub Vec<u8>);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AxisValue {
    /// The axis's four letters, such as `wght`, with the first in the highest byte.
    pub tag: u32,
    pub value: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MappedChar {
    pub char: char,
    pub glyph: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartGlyph {
    /// It is drawn at the size of a [`FALSE_SMALL_CAPITAL`].
    pub is_small: bool,
    /// Its id in the font file.
    pub id: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharSource {
    /// The character that is shaped in its place. Most often that is itself.
    pub drawn: char,
    /// The index of the part that shapes it.
    pub part: u16,
    pub case: LetterCase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LetterCase {
    AsTyped,
    /// It is shaped with the font's own small capitals.
    SmallCapital,
    /// It is drawn as its capital, at a smaller size.
    FalseSmallCapital,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GlyphPicture {
    /// The glyph's index in its face.
    pub glyph: u32,
    pub region: Region,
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
    /// The bitmap's left edge on its page.
    pub x: u32,
    /// The bitmap's top edge on its page.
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
