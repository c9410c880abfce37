//! Measuring and drawing the glyphs of one font.

use super::font::FontRequest;
use super::font_file::{InkBox, LoadedFont};
use super::font_parts::{self, FacePlan};
use super::glyph_paths::{GlyphCanvas, is_picture};
use super::glyph_stock::{FileGlyph, GlyphStock, bitmap_lens, file_glyphs};
use super::outlines::{BitmapBox, OutlineFile};
use cardpress_core::model::fonts::{
    FALSE_SMALL_CAPITAL, FontFace, Glyph, GlyphInk, GlyphPicture, INK_UNITS, PartGlyph,
};
use cardpress_core::text::font::Font;
use cardpress_core::text::gauge::widest_advances;
use cardpress_frontend::layout::FontUse;
use cardpress_frontend::requests::FontBytes;
use std::sync::Arc;

/// The runtime indexes glyphs with 16 bits.
const MAX_GLYPHS: usize = 65_000;
/// No sound glyph reaches this many ems, and the bitmap of a damaged one would be huge.
const MAX_GLYPH_EMS: f32 = 16.0;
/// One font's glyphs may have this many pixels. Every ideograph in common use fits, at 400 pixels to
/// the em.
const MAX_PIXELS: u64 = 1_000_000_000;

pub(super) enum DrawError {
    /// The file with this index is no font that can be drawn.
    Unreadable(usize),
    TooManyGlyphs,
    TooManyPixels,
}

pub(super) struct Drawn {
    pub stock: GlyphStock,
    /// It has a glyph that the old stock lacks.
    pub has_new_glyphs: bool,
}

/// Draws the glyphs that a request needs, but for those that an `old` stock has. The result is the
/// same whatever that holds.
pub(super) fn draw(
    request: FontRequest<'_>,
    files: Vec<FontBytes>,
    old: Option<&GlyphStock>,
) -> Result<Drawn, DrawError> {
    let load = |(at, file)| LoadedFont::new(file, request.font).ok_or(DrawError::Unreadable(at));
    let loaded = files.into_iter().enumerate().map(load).collect::<Result<Vec<_>, _>>()?;
    let FacePlan { chars, sources, parts, files } =
        font_parts::plan(request, &loaded).map_err(DrawError::Unreadable)?;
    let mut face = FontFace { chars, sources, parts, ..FontFace::default() };
    let wanted = file_glyphs(&face, &files);
    if wanted.len() > MAX_GLYPHS {
        return Err(DrawError::TooManyGlyphs);
    }
    measure(request.font, &loaded, &wanted, &mut face);
    for (index, glyph) in (0..).zip(&mut face.glyphs) {
        if request.shown.is_some_and(|shown| !shown.contains(&index)) {
            (glyph.width, glyph.height) = (0, 0);
        }
    }
    if bitmap_lens(&face).map(|len| len as u64).sum::<u64>() > MAX_PIXELS {
        return Err(DrawError::TooManyPixels);
    }

    let mut bitmaps = vec![0; bitmap_lens(&face).sum()];
    let mut rest = &mut bitmaps[..];
    let mut places = bitmap_lens(&face).filter_map(|len| rest.split_off_mut(..len));
    if let Some(first) = places.next() {
        first.copy_from_slice(&draw_missing_box(&face.glyphs[0]));
    }
    let known = old.map(GlyphStock::bitmaps_by_glyph).unwrap_or_default();
    let mut jobs: Vec<Vec<_>> = loaded.iter().map(|_| Vec::new()).collect();
    for ((own, glyph), bitmap) in wanted.iter().zip(&face.glyphs[1..]).zip(places) {
        match known.get(own).filter(|old| old.len() == bitmap.len()) {
            Some(old) => bitmap.copy_from_slice(old),
            None if bitmap.is_empty() => {}
            None => jobs[own.file].push(GlyphJob {
                id: own.glyph.id,
                pixels_per_em: face.pixels_per_em * scale_of(own.glyph),
                frame: frame(glyph),
                bitmap,
            }),
        }
    }
    let has_new_glyphs = jobs.iter().any(|job| !job.is_empty());
    // A font of ideographs is tens of megabytes, so each file is freed as soon as it can be.
    for (at, (file, jobs)) in loaded.into_iter().zip(jobs).enumerate() {
        draw_from(file, jobs, face.pixels_per_em).ok_or(DrawError::Unreadable(at))?;
    }
    let font = Font::new(face).ok_or(DrawError::Unreadable(0))?;
    let (advances, asked) = (widest_advances(&font, request.language), request.chars.into());
    let stock = GlyphStock { asked, files, face: font.face, advances, bitmaps };
    Ok(Drawn { stock, has_new_glyphs })
}

fn scale_of(glyph: PartGlyph) -> f32 {
    if glyph.is_small { FALSE_SMALL_CAPITAL } else { 1.0 }
}

/// A glyph that is to be drawn, and the pixels that it is to fill.
struct GlyphJob<'a> {
    id: u16,
    pixels_per_em: f32,
    frame: BitmapBox,
    bitmap: &'a mut [u8],
}

fn draw_from(file: LoadedFont, jobs: Vec<GlyphJob<'_>>, pixels_per_em: f32) -> Option<()> {
    /// The outline of an ideograph takes tens of kilobytes, so only this many are held at once.
    /// fontdue hashes the whole file for each batch.
    const BATCH: usize = 1200;
    let mut plain = Vec::new();
    for job in jobs {
        let GlyphJob { id, pixels_per_em, frame, .. } = job;
        let canvas = GlyphCanvas { file: &file, id, pixels_per_em, frame };
        if is_picture(&file, id) {
            job.bitmap.copy_from_slice(&canvas.picture()?);
        } else if file.font.axes().is_empty() {
            plain.push(job);
        } else {
            job.bitmap.copy_from_slice(&canvas.coverage()?);
        }
    }
    if plain.is_empty() {
        return Some(());
    }
    let units_per_em = file.units_per_em();
    let LoadedFont { file: FontBytes { bytes, index }, font, .. } = file;
    drop(font);
    let mut file = OutlineFile::new(Arc::unwrap_or_clone(bytes).into_owned(), index)?;
    for batch in plain.chunks_mut(BATCH) {
        let ids = Vec::from_iter(batch.iter().map(|job| job.id));
        let outlines = file.load(&ids, pixels_per_em, units_per_em)?;
        for job in batch {
            job.bitmap.copy_from_slice(&outlines.draw(job.id, job.pixels_per_em, job.frame)?);
        }
    }
    Some(())
}

/// Gives a face all that its files say of its glyphs, but for their pixels.
fn measure(font: &FontUse, files: &[LoadedFont], wanted: &[FileGlyph], face: &mut FontFace) {
    let readers: Vec<_> = files.iter().map(LoadedFont::reader).collect();
    let capital = readers.iter().find_map(|file| file.ink(file.glyph('H')?));
    face.cap_height = capital.map_or(0.7, |ink| ink.above.clamp(0.0, MAX_GLYPH_EMS));
    face.pixels_per_em = font.pixels_per_em as f32;
    face.lacks_style = files.first().is_some_and(|first| {
        font.lacks_bold_file && !first.has_weights()
            || font.lacks_italic_file && !first.has_italics()
    });
    face.glyphs.push(missing_box(font.pixels_per_em));
    for &FileGlyph { file, glyph } in wanted {
        let (reader, scale) = (&readers[file], scale_of(glyph));
        let advance = (reader.advance(glyph.id) * scale).clamp(0.0, MAX_GLYPH_EMS);
        let ink = reader.ink(glyph.id).filter(|ink| ink.reach() < MAX_GLYPH_EMS);
        let Some(ink) = ink.map(|ink| ink.scaled(scale)) else {
            face.glyphs.push(Glyph { advance, ..Glyph::default() });
            continue;
        };
        let mut pixels = rounded_outwards(ink, face.pixels_per_em);
        let ink = rounded_outwards(ink, INK_UNITS);
        if is_picture(&files[file], glyph.id) {
            let glyph = face.glyphs.len() as u32;
            face.pictures.push(GlyphPicture { glyph, ..GlyphPicture::default() });
            // A picture is drawn over all of its glyph's ink.
            let scaled = |side: i16| side.saturating_mul((face.pixels_per_em / INK_UNITS) as i16);
            let GlyphInk { left, right, above, below } = ink;
            let [left, right, above, below] = [left, right, above, below].map(scaled);
            pixels = GlyphInk { left, right, above, below };
        }
        face.glyphs.push(Glyph {
            advance,
            ink,
            left: pixels.left,
            top: pixels.above,
            width: (i32::from(pixels.right) - i32::from(pixels.left)).max(1) as u16,
            height: (i32::from(pixels.above) + i32::from(pixels.below)).max(1) as u16,
            ..Glyph::default()
        });
    }
}

/// Measures ink in whole units, of which there are so many to the em.
fn rounded_outwards(ink: InkBox, units_per_em: f32) -> GlyphInk {
    let ink = ink.scaled(units_per_em);
    GlyphInk {
        left: ink.left.floor() as i16,
        right: ink.right.ceil() as i16,
        above: ink.above.ceil() as i16,
        below: ink.below.ceil() as i16,
    }
}

fn frame(glyph: &Glyph) -> BitmapBox {
    let (width, height) = (glyph.width.into(), glyph.height.into());
    BitmapBox { left: glyph.left.into(), top: glyph.top.into(), width, height }
}

/// The hollow box that stands for a character that no file has.
fn missing_box(pixels_per_em: u32) -> Glyph {
    let ink = GlyphInk { left: 5, right: 35, above: 42, below: 0 };
    let unit = (pixels_per_em / INK_UNITS as u32) as i16;
    Glyph {
        advance: 40.0 / INK_UNITS,
        ink,
        left: ink.left * unit,
        top: ink.above * unit,
        width: ((ink.right - ink.left) * unit) as u16,
        height: (ink.above * unit) as u16,
        ..Glyph::default()
    }
}

fn draw_missing_box(&Glyph { width, height, .. }: &Glyph) -> Vec<u8> {
    let stroke = width / 10;
    let is_edge = move |at: u16, length: u16| at < stroke || at >= length - stroke;
    let row =
        |y| (0..width).map(move |x| if is_edge(x, width) || is_edge(y, height) { 255 } else { 0 });
    (0..height).flat_map(row).collect()
}
