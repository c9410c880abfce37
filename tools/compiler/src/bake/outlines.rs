//! Turning a font's outlines into bitmaps, with fontdue.
//!
//! As it loads a font, fontdue flattens every glyph that the font's character map lists. For a font
//! of ideographs that takes seconds and half a gigabyte. So it is given a copy of the font whose map
//! lists only the glyphs that are wanted.

use fontdue::{Font, FontSettings};
use write_fonts::FontBuilder;
use write_fonts::read::FontRef;
use write_fonts::types::Tag;

/// These tables hold a font's outlines, and what is needed to find them.
const OUTLINE_TABLES: [&[u8; 4]; 7] =
    [b"head", b"hhea", b"maxp", b"glyf", b"loca", b"CFF ", b"CFF2"];
/// The wanted glyphs are mapped from the start of a plane of private characters, which has room for
/// every glyph that a font can have.
const FIRST_CHARACTER: u32 = 0xf0000;
/// A curve is cut into lines until each bulges by under half of this many square pixels.
const FLATNESS: f32 = 0.25;

/// Where a glyph's bitmap lies, in pixels from the pen.
#[derive(Clone, Copy)]
pub(super) struct BitmapBox {
    /// How far its left edge lies to the right.
    pub left: i32,
    /// How far its top edge lies above the baseline.
    pub top: i32,
    pub width: usize,
    pub height: usize,
}

/// A font file that has only the outlines of some glyphs of another, under the same glyph ids.
pub(super) struct OutlineFile(Vec<u8>);

impl OutlineFile {
    /// It gives `None` if the bytes have no font with this index.
    pub fn new(bytes: &[u8], index: u32, glyphs: &[u16]) -> Option<Self> {
        let font = FontRef::from_index(bytes, index).ok()?;
        let mut builder = FontBuilder::new();
        for tag in OUTLINE_TABLES.map(Tag::new) {
            if let Some(table) = font.table_data(tag) {
                // Nothing checks the sums, and the outlines may be tens of megabytes.
                builder.add_raw_with_checksum(tag, table.as_bytes(), 0);
            }
        }
        Some(Self(builder.add_raw(Tag::new(b"cmap"), character_map(glyphs)).build()))
    }

    /// Flattens the outlines, finely enough to be drawn with so many pixels to the em.
    pub fn load(self, pixels_per_em: f32, units_per_em: f32) -> Option<Outlines> {
        // fontdue cuts a curve until twice its bulge is under `6 * units_per_em / scale` square units.
        let scale = 6.0 * pixels_per_em.powi(2) / (units_per_em * FLATNESS);
        let settings = FontSettings { scale, load_substitutions: false, ..FontSettings::default() };
        Font::from_bytes(self.0, settings).ok().map(Outlines)
    }
}

/// A `cmap` table with one subtable, of format 12, that gives each glyph a character of its own.
fn character_map(glyphs: &[u16]) -> Vec<u8> {
    const UNICODE: [u16; 2] = [0, 4];
    const SUBTABLE_OFFSET: u16 = 12;
    let count = glyphs.len() as u32;
    let header = [0, 1, UNICODE[0], UNICODE[1], 0, SUBTABLE_OFFSET];
    let format = [12, 0];
    let mut table: Vec<u8> = header.into_iter().chain(format).flat_map(u16::to_be_bytes).collect();
    let (length, language) = (16 + 12 * count, 0);
    table.extend([length, language, count].map(u32::to_be_bytes).as_flattened());
    for (character, &glyph) in (FIRST_CHARACTER..).zip(glyphs) {
        table.extend([character, character, glyph.into()].map(u32::to_be_bytes).as_flattened());
    }
    table
}

pub(super) struct Outlines(Font);

impl Outlines {
    /// Draws a glyph in a box, as one byte of coverage for each pixel. It gives `None` if the glyph
    /// has no outline, or if its outline is far larger than the box that the font states for it.
    pub fn draw(&self, glyph: u16, pixels_per_em: f32, frame: BitmapBox) -> Option<Vec<u8>> {
        if glyph >= self.0.glyph_count() {
            return None;
        }
        let size = self.0.metrics_indexed(glyph, pixels_per_em);
        let fits =
            |own: usize, stated: usize| (1..=stated * 2 + pixels_per_em as usize).contains(&own);
        if !fits(size.width, frame.width) || !fits(size.height, frame.height) {
            return None;
        }
        let (size, coverage) = self.0.rasterize_indexed(glyph, pixels_per_em);
        // The flattened outline may be a pixel smaller than the box, or larger in a damaged font.
        let (left, top) = (size.xmin - frame.left, frame.top - (size.ymin + size.height as i32));
        let (skipped, start) = ((-left).max(0) as usize, left.max(0) as usize);
        let mut bitmap = vec![0; frame.width * frame.height];
        let from = coverage.chunks_exact(size.width).skip((-top).max(0) as usize);
        for (from, to) in from.zip(bitmap.chunks_exact_mut(frame.width).skip(top.max(0) as usize)) {
            let pixels = to.iter_mut().skip(start).zip(from.iter().skip(skipped));
            pixels.for_each(|(to, from)| *to = *from);
        }
        Some(bitmap)
    }
}
