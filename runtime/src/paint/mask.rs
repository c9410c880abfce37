//! Scaling a baked glyph to a mask. Each pixel is the exact average of what it covers.

use super::outline::Coverage;
use super::painter::Painter;
use super::simd::BLIT_WIDTH;
use super::strike::{Mask, PHASES, StrikeStyle};
use cardpress_core::error::{self, Error};
use cardpress_core::model::fonts::{FontFace, Glyph};
use cardpress_core::model::geometry::{MAX_SIDE, PixelRect, ceil, floor};

/// A smaller copy of a glyph is used if it still has this many pixels for each one of the mask.
/// With fewer, the mask would be softer than one that is made from the full size.
const OVERSAMPLING: f32 = 3.0;
/// Places in a bitmap are measured in this many parts of a pixel.
const SUBPIXELS: i32 = 256;

/// Makes masks, in memory that is kept between them.
#[derive(Default)]
pub(super) struct MaskMaker {
    /// The strips of the mask that was made last.
    pub rows: Vec<[u8; BLIT_WIDTH]>,
    across: Span,
    down: Span,
    /// The sum of each column of the bitmap, over the rows that one row of the mask covers.
    columns: Vec<u16>,
    /// The sum of the columns before each one.
    totals: Vec<u32>,
}

/// A glyph's pixels on one level of its page.
struct Bitmap<'a> {
    bytes: &'a [u8],
    stride: usize,
    width: usize,
    height: usize,
}

/// Where a glyph lies along one axis.
#[derive(Clone, Copy)]
struct Placing {
    /// Where its bitmap starts on its page, and how long it is there, at the page's full size.
    page_start: u32,
    len: u16,
    /// Where it starts from the pen's pixel, and how many pixels each of its own becomes.
    start: f32,
    scale: f32,
}

/// The pixels that a scaled bitmap touches along one axis.
#[derive(Default)]
struct Span {
    first: i16,
    /// The stretch of the bitmap that each covers, in subpixels, cut off at the bitmap's ends.
    windows: Vec<[u32; 2]>,
    /// The length of a stretch that is not cut off.
    window: f32,
}

impl MaskMaker {
    pub fn bytes(&self) -> usize {
        self.rows.capacity() * BLIT_WIDTH + self.columns.capacity() * 2 + self.totals.capacity() * 4
    }

    /// Leaves the mask's strips in [`Self::rows`].
    #[cold]
    pub fn make(
        &mut self,
        painter: &Painter<'_>,
        face: &FontFace,
        style: StrikeStyle,
        index: u16,
        phase: usize,
    ) -> Result<Mask, Error> {
        let (damaged, largest) = (|| error::damaged("a glyph"), painter.largest());
        let glyph = face.glyphs.get(usize::from(index)).ok_or_else(damaged)?;
        self.rows.clear();
        if glyph.width == 0 || glyph.height == 0 {
            return Ok(Mask { strips: 1, ..Mask::default() });
        }
        let page =
            face.page_of(index).filter(|page| !page.levels.is_empty()).ok_or_else(damaged)?;
        let [sx, sy] = [style.em.x, style.em.y].map(|em| em / face.pixels_per_em);
        let is_sharp = |level: &usize| sx.max(sy) * OVERSAMPLING * (1 << level) as f32 <= 1.0;
        let level = (1..page.levels.len().min(16)).take_while(is_sharp).last().unwrap_or(0);
        let pixels = painter.page(page.levels[level])?;
        let bitmap = Bitmap::on(pixels.bytes(), page.width, glyph, level).ok_or_else(damaged)?;

        let left = phase as f32 / PHASES as f32 + f32::from(glyph.left) * sx;
        let top = style.sink - f32::from(glyph.top) * sy;
        let across = Placing { page_start: glyph.x, len: glyph.width, start: left, scale: sx };
        let down = Placing { page_start: glyph.y, len: glyph.height, start: top, scale: sy };
        self.across.fill(across, level, bitmap.width, largest.width).ok_or_else(damaged)?;
        self.down.fill(down, level, bitmap.height, largest.height).ok_or_else(damaged)?;
        self.scale(&bitmap, style.opacity);
        let mask = Mask {
            first_row: 0,
            left: self.across.first,
            top: self.down.first,
            strips: self.across.windows.len().div_ceil(BLIT_WIDTH) as u16,
            rows: self.down.windows.len() as u16,
        };
        if style.spread > 0.0 {
            return self.spread(mask, style.spread, largest).ok_or_else(damaged);
        }
        Ok(mask)
    }

    fn scale(&mut self, bitmap: &Bitmap<'_>, opacity: u8) {
        let Self { rows, across, down, columns, totals } = self;
        let height = down.windows.len();
        rows.resize(across.windows.len().div_ceil(BLIT_WIDTH) * height, [0; BLIT_WIDTH]);
        // The last of each is what lies past the bitmap, where a window may end.
        columns.resize(bitmap.width + 1, 0);
        totals.resize(bitmap.width + 1, 0);
        let strength = f32::from(opacity) / 255.0 / 256.0 / across.window;
        let per_subpixel = 256.0 / down.window;
        for (y, &[top, bottom]) in down.windows.iter().enumerate() {
            columns.fill(0);
            // The weights are in 256ths. Rounding their running total keeps their sum exact.
            let mut given = 0;
            for row in top / SUBPIXELS as u32..bottom.div_ceil(SUBPIXELS as u32) {
                let covered = ((row + 1) * SUBPIXELS as u32).min(bottom) - top;
                let total = ((covered as f32 * per_subpixel + 0.5) as u16).min(256);
                let values = &bitmap.bytes[row as usize * bitmap.stride..][..bitmap.width];
                for (sum, &value) in columns.iter_mut().zip(values) {
                    *sum += u16::from(value) * (total - given);
                }
                given = total;
            }
            let mut sum = 0;
            for (total, &column) in totals.iter_mut().zip(&*columns) {
                *total = sum;
                sum += u32::from(column);
            }
            let before = |at: u32| {
                let (whole, part) = (at as usize / SUBPIXELS as usize, at % SUBPIXELS as u32);
                i64::from(totals[whole]) * i64::from(SUBPIXELS)
                    + i64::from(u32::from(columns[whole]) * part)
            };
            for (x, &[left, right]) in across.windows.iter().enumerate() {
                let value = (before(right) - before(left)) as f32 * strength + 0.5;
                rows[x / BLIT_WIDTH * height + y][x % BLIT_WIDTH] = value as u8;
            }
        }
    }

    /// Replaces the mask by one that reaches `spread` pixels further.
    fn spread(&mut self, plain: Mask, spread: f32, largest: PixelRect) -> Option<Mask> {
        let margin = ceil(spread) as u32 + 1;
        let rect = plain.rect(0, 0).grown(margin);
        (margin <= largest.width.min(largest.height)).then_some(())?;
        let mask = Mask {
            first_row: 0,
            left: rect.x.try_into().ok()?,
            top: rect.y.try_into().ok()?,
            strips: (rect.width as usize).div_ceil(BLIT_WIDTH).try_into().ok()?,
            rows: rect.height.try_into().ok()?,
        };
        let (margin, height) = (margin as usize, rect.height as usize);
        let mut coverage = Coverage::clear(usize::from(mask.strips) * BLIT_WIDTH, height);
        for (index, row) in self.rows.drain(..).enumerate() {
            let (strip, y) = (index / usize::from(plain.rows), index % usize::from(plain.rows));
            coverage.row_mut(margin + y)[margin + strip * BLIT_WIDTH..][..BLIT_WIDTH]
                .copy_from_slice(&row);
        }
        coverage.spread(spread);
        for strip in 0..usize::from(mask.strips) {
            self.rows.extend((0..height).map(|y| coverage.row_mut(y).as_chunks().0[strip]));
        }
        Some(mask)
    }
}

impl<'a> Bitmap<'a> {
    /// `page` has been halved `level` times, from a width of `full_width`.
    fn on(page: &'a [u8], full_width: u32, glyph: &Glyph, level: usize) -> Option<Self> {
        let stride = (full_width >> level) as usize;
        let (x, y) = ((glyph.x >> level) as usize, (glyph.y >> level) as usize);
        let right = glyph.x.checked_add(glyph.width.into())?.div_ceil(1 << level) as usize;
        let bottom = glyph.y.checked_add(glyph.height.into())?.div_ceil(1 << level) as usize;
        (right <= stride && bottom.checked_mul(stride)? <= page.len()).then(|| Self {
            bytes: &page[y * stride + x..],
            stride,
            width: right - x,
            height: bottom - y,
        })
    }
}

impl Span {
    /// The bitmap has `source_len` pixels on this `level`. It gives `None` if the mask would have
    /// more than `most`.
    fn fill(&mut self, glyph: Placing, level: usize, source_len: usize, most: u32) -> Option<()> {
        let first = floor(glyph.start);
        let len = (ceil(glyph.start + f32::from(glyph.len) * glyph.scale) - first).max(1);
        (len as u32 <= most.min(MAX_SIDE)).then_some(())?;
        self.first = first.try_into().ok()?;

        let per_pixel = SUBPIXELS as f32 / (1 << level) as f32;
        let step = per_pixel / glyph.scale.max(1e-4);
        // A glyph that grows is mixed between its pixels, by a window that is one of them long.
        self.window = step.max(SUBPIXELS as f32);
        let inset = (glyph.page_start % (1 << level)) as f32 * per_pixel;
        let origin = inset + (first as f32 + 0.5 - glyph.start) * step + 0.5;
        let (half, end) = (self.window / 2.0, source_len as i32 * SUBPIXELS);
        self.windows.clear();
        self.windows.extend((0..len).map(|pixel| {
            let middle = origin + pixel as f32 * step;
            [middle - half, middle + half].map(|edge| (edge as i32).clamp(0, end) as u32)
        }));
        Some(())
    }
}
