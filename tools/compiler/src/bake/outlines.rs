//! Turning a font's outlines into bitmaps, with fontdue.
//!
//! As it loads a font, fontdue flattens every glyph that the font's character map lists. For a font
//! of ideographs that takes seconds and half a gigabyte. So the font's map is first replaced, in
//! memory, by one that lists only the glyphs that are wanted.

use fontdue::{Font, FontSettings};

/// These tables hold a font's outlines, and what is needed to find them.
const OUTLINE_TABLES: [&[u8; 4]; 7] =
    [b"head", b"hhea", b"maxp", b"glyf", b"loca", b"CFF ", b"CFF2"];
/// A table's record in a font's directory is its tag, a checksum, its offset and its length.
const RECORD_LEN: usize = 16;
const OFFSET_IN_RECORD: usize = 8;
const LENGTH_IN_RECORD: usize = 12;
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

/// A font file in which only the outlines can still be read.
pub(super) struct OutlineFile {
    bytes: Vec<u8>,
    index: u32,
    /// The length of the file itself. A character map of our own is put after it.
    len: usize,
    /// Where the directory has its record of the character map.
    map_record: usize,
}

impl OutlineFile {
    /// It gives `None` if the bytes have no font with this index.
    pub fn new(mut bytes: Vec<u8>, index: u32) -> Option<Self> {
        let word = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
        // A collection lists where each of its fonts starts. A font starts with its count of tables.
        let start = if bytes.starts_with(b"ttcf") { word(12 + 4 * index as usize)? } else { 0 };
        let (count, first_record) = (word(start + 4)? >> 16, start + 12);
        let mut map_record = None;
        for at in (first_record..).step_by(RECORD_LEN).take(count) {
            let record = bytes.get_mut(at..at + RECORD_LEN)?;
            if record.starts_with(b"cmap") {
                map_record = Some(at);
            } else if !OUTLINE_TABLES.iter().any(|tag| record.starts_with(*tag)) {
                record[LENGTH_IN_RECORD..].fill(0);
            }
        }
        Some(Self { len: bytes.len(), bytes, index, map_record: map_record? })
    }

    /// Flattens some glyphs' outlines, finely enough to be drawn with so many pixels to the em.
    pub fn load(
        &mut self,
        glyphs: &[u16],
        pixels_per_em: f32,
        units_per_em: f32,
    ) -> Option<Outlines> {
        let map = character_map(glyphs);
        let place = [self.len as u32, map.len() as u32].map(u32::to_be_bytes);
        let record = &mut self.bytes[self.map_record..][..RECORD_LEN];
        record[OFFSET_IN_RECORD..].copy_from_slice(place.as_flattened());
        self.bytes.truncate(self.len);
        self.bytes.reserve_exact(map.len());
        self.bytes.extend(map);

        let settings = FontSettings {
            collection_index: self.index,
            // fontdue cuts a curve until twice its bulge is under `6 * units_per_em / scale` square units.
            scale: 6.0 * pixels_per_em.powi(2) / (units_per_em * FLATNESS),
            load_substitutions: false,
        };
        Font::from_bytes(&self.bytes[..], settings).ok().map(Outlines)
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
        let fits = |drawn: usize, stated: usize| {
            (1..=stated * 2 + pixels_per_em as usize).contains(&drawn)
        };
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
