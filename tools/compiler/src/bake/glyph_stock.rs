//! The glyphs that have been drawn for one font, as the cache keeps them.

use super::entry::{pop_table, push_table};
use cardpress_core::model::fonts::{FontFace, Glyph, PartGlyph};
use std::collections::BTreeMap;

/// A build takes from this the glyphs that it has already, so an edit draws only those that are new.
pub(super) struct GlyphStock {
    /// The characters that were asked for, sorted. The files may lack some.
    pub asked: Vec<char>,
    /// The index of the file of each of the face's parts.
    pub files: Vec<usize>,
    /// It has no atlas yet. A glyph that is a picture has its size as any other does.
    pub face: FontFace,
    /// The [widest advances](cardpress_core::text::gauge::widest_advances) of its characters.
    pub advances: Vec<f32>,
    /// The pixels of each glyph, end to end.
    pub bitmaps: Vec<u8>,
}

/// Names a glyph among all those of a font's files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileGlyph {
    pub file: usize,
    pub glyph: PartGlyph,
}

/// The file and the id of each of a face's glyphs after the first.
pub(super) fn file_glyphs(face: &FontFace, files: &[usize]) -> Vec<FileGlyph> {
    let parts = face.parts.iter().zip(files);
    parts
        .flat_map(|(part, &file)| part.glyphs.iter().map(move |&glyph| FileGlyph { file, glyph }))
        .collect()
}

/// How many bytes the pixels of each of a face's glyphs take.
pub(super) fn bitmap_lens(face: &FontFace) -> impl Iterator<Item = usize> {
    (0..).zip(&face.glyphs).map(|(index, Glyph { width, height, .. })| {
        let is_picture =
            face.pictures.binary_search_by_key(&index, |picture| picture.glyph).is_ok();
        usize::from(*width) * usize::from(*height) * if is_picture { 4 } else { 1 }
    })
}

impl GlyphStock {
    /// Each glyph's pixels, in the order of the glyphs.
    pub fn each_bitmap(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.bitmaps[..];
        bitmap_lens(&self.face).filter_map(move |len| rest.split_off(..len))
    }

    pub fn bitmaps_by_glyph(&self) -> BTreeMap<FileGlyph, &[u8]> {
        file_glyphs(&self.face, &self.files).into_iter().zip(self.each_bitmap().skip(1)).collect()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = self.bitmaps;
        push_table(&mut bytes, &self.advances);
        push_table(&mut bytes, &self.face);
        push_table(&mut bytes, &self.files);
        push_table(&mut bytes, &self.asked);
        bytes
    }

    pub fn from_bytes(mut bytes: Vec<u8>) -> Option<Self> {
        let (asked, files) = (pop_table(&mut bytes)?, pop_table(&mut bytes)?);
        let (face, advances): (FontFace, _) = (pop_table(&mut bytes)?, pop_table(&mut bytes)?);
        let is_sound = bitmap_lens(&face).sum::<usize>() == bytes.len()
            && face.pictures.is_sorted_by(|a, b| a.glyph < b.glyph)
            && face.pictures.iter().all(|picture| (picture.glyph as usize) < face.glyphs.len());
        is_sound.then_some(Self { asked, files, face, advances, bitmaps: bytes })
    }
}
