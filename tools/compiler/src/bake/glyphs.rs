//! Drawing the glyphs of one font: one for each character, from the first file that has it.

use super::outlines::{BitmapBox, OutlineFile};
use super::shaping::{InkBox, Letter, Shaping};
use cardpress_core::format::{Stored, read_table, write_table};
use cardpress_core::model::fonts::{FontFace, Glyph, GlyphInk, INK_UNITS, KERNING_UNITS, Kern};
use cardpress_frontend::layout::FontUse;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A capital of this size stands in for a small capital that the font lacks.
const FALSE_SMALL_CAPITAL: f32 = 0.76;
/// Ideographs start here. They are not kerned, and there are too many to try in pairs.
const FIRST_UNKERNED: char = '\u{2e80}';
/// The runtime indexes glyphs with 16 bits.
const MAX_GLYPHS: usize = 65_000;
/// No sound glyph reaches this many ems, and the bitmap of a damaged one would be huge.
const MAX_GLYPH_EMS: f32 = 16.0;
/// One font's glyphs may have this many pixels. Every ideograph in common use fits, at 400 pixels to
/// the em.
const MAX_PIXELS: u64 = 1_000_000_000;

/// All the glyphs that have been drawn for a font. A build takes those that it needs, so an edit
/// that needs no new one loads no font file.
pub(super) struct GlyphStock {
    /// The characters that were asked for, sorted. The files may lack some.
    pub asked: Vec<char>,
    /// The glyphs that were found. They have no atlas yet.
    pub face: FontFace,
    /// The bitmap of each glyph, end to end.
    pub bitmaps: Vec<u8>,
}

impl GlyphStock {
    /// Each glyph's bitmap, in the order of the glyphs.
    pub fn each_bitmap(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.bitmaps[..];
        self.face.glyphs.iter().filter_map(move |glyph| rest.split_off(..area(glyph)))
    }

    /// In the cache the bitmaps come first, so that they are never copied.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = self.bitmaps;
        push_table(&mut bytes, &self.face);
        push_table(&mut bytes, &self.asked);
        bytes
    }

    /// A cache may come with a project, so an entry with a good checksum can still be nonsense.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Option<Self> {
        let asked = pop_table(&mut bytes)?;
        let face: FontFace = pop_table(&mut bytes)?;
        let is_sound = face.glyphs.len() == face.chars.len() + 1
            && face.glyphs.iter().map(area).sum::<usize>() == bytes.len();
        is_sound.then_some(Self { asked, face, bitmaps: bytes })
    }
}

/// Appends a table, and then its length.
fn push_table(bytes: &mut Vec<u8>, value: &impl Stored) {
    let table = write_table(value).unwrap_or_default();
    bytes.extend_from_slice(&table);
    bytes.extend((table.len() as u32).to_le_bytes());
}

fn pop_table<T: Stored>(bytes: &mut Vec<u8>) -> Option<T> {
    let (rest, len) = bytes.split_last_chunk()?;
    let start = rest.len().checked_sub(u32::from_le_bytes(*len) as usize)?;
    let mut aligned = rkyv::util::AlignedVec::<16>::new();
    aligned.extend_from_slice(&rest[start..]);
    bytes.truncate(start);
    read_table(&aligned).ok()
}

fn area(glyph: &Glyph) -> usize {
    usize::from(glyph.width) * usize::from(glyph.height)
}

/// The bytes of a font file, and which of its fonts is meant.
pub(super) struct FontBytes {
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub index: u32,
}

pub(super) enum DrawError {
    /// The file with this index is no font that can be drawn.
    Unreadable(usize),
    TooManyPixels,
}

/// Where a character's glyph comes from.
struct Pick {
    char: char,
    /// The index of the file.
    file: usize,
    glyph: u32,
    /// What to shape, to find how the glyph is kerned.
    letter: Letter,
    scale: f32,
}

/// Finds the glyph of `char`, which is drawn as `drawn`.
fn pick(font: &FontUse, files: &[Shaping<'_>], char: char, drawn: char) -> Option<Pick> {
    let find =
        |c: char| files.iter().enumerate().find_map(|(index, file)| Some((index, file.glyph(c)?)));
    // Any space that the files lack is drawn as a plain one.
    let drawn = if drawn.is_whitespace() && find(drawn).is_none() { ' ' } else { drawn };
    let (file, glyph) = find(drawn)?;
    let plain = Pick { char, file, glyph, letter: Letter::plain(drawn), scale: 1.0 };
    if !font.small_caps || !drawn.is_lowercase() || font.keep_case.contains(drawn) {
        return Some(plain);
    }
    if let Some(glyph) = files[file].small_capital(drawn) {
        return Some(Pick { glyph, letter: Letter::small_capital(drawn), ..plain });
    }
    let capital = drawn.to_uppercase().to_string().parse().ok().filter(|&capital| capital != drawn);
    Some(match capital.and_then(|capital| Some((capital, files[file].glyph(capital)?))) {
        Some((capital, glyph)) => {
            Pick { glyph, letter: Letter::plain(capital), scale: FALSE_SMALL_CAPITAL, ..plain }
        }
        None => plain,
    })
}

pub(super) fn draw(
    font: &FontUse,
    files: Vec<FontBytes>,
    asked: Vec<char>,
    substitutes: &BTreeMap<char, char>,
) -> Result<GlyphStock, DrawError> {
    let load = |(at, file): (usize, &FontBytes)| {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = file.bytes.clone();
        harfrust::Font::new(bytes, file.index).ok_or(DrawError::Unreadable(at))
    };
    let loaded = files.iter().enumerate().map(load).collect::<Result<Vec<_>, _>>()?;
    let shapers: Vec<_> = loaded.iter().map(Shaping::new).collect();
    let drawn_as = |c: char| substitutes.get(&c).copied().unwrap_or(c);
    let picks = asked.iter().filter_map(|&c| pick(font, &shapers, c, drawn_as(c)));
    let picks: Vec<_> = picks.take(MAX_GLYPHS).collect();
    let mut face = measure(font, &shapers, &picks);
    if face.glyphs.iter().map(|glyph| area(glyph) as u64).sum::<u64>() > MAX_PIXELS {
        return Err(DrawError::TooManyPixels);
    }
    face.kerning = kerning(&shapers, &picks);
    let units: Vec<_> = shapers.iter().map(Shaping::units_per_em).collect();
    // A font of ideographs is tens of megabytes, so each file is freed as soon as it can be.
    drop(shapers);
    drop(loaded);

    let mut bitmaps = vec![0; face.glyphs.iter().map(area).sum()];
    let mut rest = &mut bitmaps[..];
    let mut places = face.glyphs.iter().filter_map(|glyph| rest.split_off_mut(..area(glyph)));
    places
        .next()
        .into_iter()
        .for_each(|first| first.copy_from_slice(&draw_missing_box(&face.glyphs[0])));
    let mut jobs: Vec<Vec<_>> = files.iter().map(|_| Vec::new()).collect();
    for ((pick, glyph), bitmap) in picks.iter().zip(&face.glyphs[1..]).zip(places) {
        if !bitmap.is_empty() {
            let pixels_per_em = face.pixels_per_em * pick.scale;
            jobs[pick.file].push(GlyphJob {
                id: pick.glyph as u16,
                pixels_per_em,
                frame: frame(glyph),
                bitmap,
            });
        }
    }
    for (at, (file, mut jobs)) in files.into_iter().zip(jobs).enumerate() {
        if !jobs.is_empty() {
            draw_from(file, &mut jobs, face.pixels_per_em, units[at])
                .ok_or(DrawError::Unreadable(at))?;
        }
    }
    Ok(GlyphStock { asked, face, bitmaps })
}

/// A glyph that is to be drawn, and the pixels that it is to fill.
struct GlyphJob<'a> {
    id: u16,
    pixels_per_em: f32,
    frame: BitmapBox,
    bitmap: &'a mut [u8],
}

fn draw_from(
    file: FontBytes,
    jobs: &mut [GlyphJob<'_>],
    pixels_per_em: f32,
    units_per_em: f32,
) -> Option<()> {
    /// The outline of an ideograph takes tens of kilobytes, so only this many are held at once.
    /// fontdue hashes the whole file for each batch.
    const BATCH: usize = 1200;
    let mut file = OutlineFile::new(Arc::unwrap_or_clone(file.bytes).into_owned(), file.index)?;
    for batch in jobs.chunks_mut(BATCH) {
        let ids = Vec::from_iter(batch.iter().map(|job| job.id));
        let outlines = file.load(&ids, pixels_per_em, units_per_em)?;
        for job in batch {
            job.bitmap.copy_from_slice(&outlines.draw(job.id, job.pixels_per_em, job.frame)?);
        }
    }
    Some(())
}

/// Gives all that a font says of its glyphs, but for their bitmaps and their kerning.
fn measure(font: &FontUse, files: &[Shaping<'_>], picks: &[Pick]) -> FontFace {
    let pixels_per_em = font.pixels_per_em as f32;
    let measure_glyph = |pick: &Pick| {
        let file = &files[pick.file];
        let advance = (file.advance(pick.glyph) * pick.scale).clamp(0.0, MAX_GLYPH_EMS);
        let ink = file.ink(pick.glyph).filter(|ink| ink.reach() < MAX_GLYPH_EMS);
        let Some(ink) = ink.map(|ink| ink.scaled(pick.scale)) else {
            return Glyph { advance, ..Glyph::default() };
        };
        let pixels = rounded_outwards(ink, pixels_per_em);
        Glyph {
            advance,
            ink: rounded_outwards(ink, INK_UNITS),
            left: pixels.left,
            top: pixels.above,
            width: (i32::from(pixels.right) - i32::from(pixels.left)).max(1) as u16,
            height: (i32::from(pixels.above) + i32::from(pixels.below)).max(1) as u16,
            ..Glyph::default()
        }
    };
    let capital = files.iter().find_map(|file| file.ink(file.glyph('H')?));
    FontFace {
        pixels_per_em,
        cap_height: capital.map_or(0.7, |ink| ink.above.clamp(0.0, MAX_GLYPH_EMS)),
        chars: picks.iter().map(|pick| pick.char).collect(),
        glyphs: [missing_box(font.pixels_per_em)]
            .into_iter()
            .chain(picks.iter().map(measure_glyph))
            .collect(),
        ..FontFace::default()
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

fn kerning(files: &[Shaping<'_>], picks: &[Pick]) -> Vec<Kern> {
    let mut pairs = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let is_kerned = |pick: &Pick| {
            pick.file == index
                && pick.letter.char < FIRST_UNKERNED
                && file.advance(pick.glyph) > 0.0
        };
        let own: Vec<(u16, _)> = (1..).zip(picks).filter(|(_, pick)| is_kerned(pick)).collect();
        let letters: Vec<_> = own.iter().map(|(_, pick)| pick.letter).collect();
        for &(left, first) in &own {
            for (&(right, second), ems) in own.iter().zip(file.kerning(first.letter, &letters)) {
                let amount = (ems * first.scale.min(second.scale) * KERNING_UNITS).round() as i16;
                pairs.extend((amount != 0).then_some(Kern { left, right, amount }));
            }
        }
    }
    pairs.sort_by_key(|kern| (kern.left, kern.right));
    pairs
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
