//! Painting the glyphs of one text.

use super::key::Key;
use super::mask::MaskMaker;
use super::painter::{Painter, paint_each};
use super::pixel::{Pixel, paint};
use super::simd::{BLIT_WIDTH, Blit};
use super::store::Retention;
use super::strike::{Mask, Masks, PHASES, Strike, StrikeStyle};
use super::target::Target;
use cardpress_core::error::Error;
use cardpress_core::model::geometry::{PixelRect, Scale, ceil, floor, round};
use cardpress_core::scene::{GlyphStyle, Scene, TextBlock, TextOutline};
use cardpress_core::text::shaped::PieceKind;

/// Forgives the last bits of a float, where ink is flush with a whole pixel.
const SLACK: f32 = 1e-3;

/// A text on its way to a target.
pub(super) struct TextJob<'a> {
    pub painter: &'a Painter<'a>,
    pub text: &'a TextBlock,
    pub baselines: Baselines,
    /// With this, the outline of the letters is painted, and not the letters.
    pub outline: Option<TextOutline>,
}

/// Where a text's lines go. Baselines lie on whole pixels, which keeps small text crisp.
#[derive(Clone, Copy)]
pub(super) struct Baselines {
    /// The first baseline, in card units.
    first: f32,
    first_pixel: i32,
    pixels_per_unit: f32,
    /// How far below a pixel's edge they lie. This is 0 unless no whole pixel keeps the ink inside
    /// the box.
    sink: f32,
}

impl Baselines {
    /// Rounds the first and last baselines, inwards if need be, and spreads the rest between them.
    pub fn new(scene: &Scene, text: &TextBlock, scale: Scale) -> Self {
        let (lines, ink, bounds) = (scene.lines(text), text.ink, text.bounds);
        let (first, last) = (lines[0].baseline, lines[lines.len() - 1].baseline);
        let highest = floor(bounds.y * scale.y + SLACK) + ceil((first - ink.y) * scale.y - SLACK);
        let lowest =
            ceil(bounds.bottom() * scale.y - SLACK) - ceil((ink.bottom() - last) * scale.y - SLACK);
        let (highest, lowest) =
            if text.keeps_ink_inside { (highest, lowest) } else { (i32::MIN / 2, i32::MAX / 2) };
        if highest > lowest {
            let first_pixel = floor(first * scale.y);
            let sink = round((first * scale.y - first_pixel as f32) * 64.0) as f32 / 64.0;
            return Self { first, first_pixel, pixels_per_unit: scale.y, sink };
        }
        let [first_pixel, last_pixel] =
            [first, last].map(|y| round(y * scale.y).clamp(highest, lowest));
        let pixels_per_unit =
            if last > first { (last_pixel - first_pixel) as f32 / (last - first) } else { scale.y };
        Self { first, first_pixel, pixels_per_unit, sink: 0.0 }
    }

    /// The row of pixels that a baseline falls on.
    pub fn pixel(&self, baseline: f32) -> i32 {
        self.first_pixel + round((baseline - self.first) * self.pixels_per_unit)
    }
}

#[derive(Default)]
pub(super) struct GlyphPainter {
    pub maker: MaskMaker,
    /// Neighbours overlap in memory, and a load that overlaps a fresh store stalls. So every
    /// other strip goes in a second list, which is painted after the first.
    blits: [Vec<Blit>; 2],
}

impl GlyphPainter {
    /// Paints a text in one pass for each font and colour that it uses. Most texts use one.
    pub fn paint(&mut self, job: &TextJob<'_>, target: &mut Target<'_>) -> Result<(), Error> {
        let styles = job.painter.scene.glyph_styles(job.text);
        paint_each(styles, |style| self.paint_look(job, style, target))
    }

    /// Paints the glyphs that have one look.
    fn paint_look(
        &mut self,
        job: &TextJob<'_>,
        mut style: GlyphStyle,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let Painter { scene, resources, kernels, cache, scale, origin: corner, .. } = *job.painter;
        let (content, fit) = (scene.content(job.text), job.text.fit);
        style.color = job.outline.map_or(style.color, |outline| outline.color);
        let (face, color) =
            (&resources.fonts[style.font.index()].face, style.color.with_alpha(255));
        let em = Scale { x: fit.size * fit.squeeze * scale.x, y: fit.size * scale.y };
        // It is cut towards the baseline, which keeps the glyphs inside their box.
        let (rise, pixels_per_em) = ((style.rise * em.y) as i32, em.y);
        let (per_unit, per_em) = (scale.x * PHASES as f32, em.x * PHASES as f32);
        let em = Scale { x: em.x * style.size, y: em.y * style.size };
        let spread = job.outline.map_or(0.0, |outline| outline.width * em.y);
        let strike_style =
            StrikeStyle { em, sink: job.baselines.sink, opacity: style.color.alpha, spread };
        let key = Key::new(face.hash)
            .with_floats(em.x, em.y)
            .with_floats(strike_style.sink, spread)
            .with(strike_style.opacity.into());
        let strike = cache.get_or_make(key, Retention::Kept, || Ok(Strike::default()))?;
        let mut masks = strike.read();
        let rows_before = masks.rows.len();

        let (mut turn, mut failure) = (0, None);
        self.blits.iter_mut().for_each(Vec::clear);
        'lines: for line in scene.lines(job.text) {
            let y = job.baselines.pixel(line.baseline) - rise + corner.y;
            let words = content.words(line);
            let first = content.pieces(&words[0]).as_ptr();
            let last = content.pieces(&words[words.len() - 1]).as_ptr_range().end.wrapping_sub(1);
            for word in words {
                let origin = word.origin * per_unit;
                for piece in content.pieces(word) {
                    if piece.look != style.look || piece.kind != PieceKind::Glyph {
                        continue;
                    }
                    // A line's ends round inwards, so that flush ink stays in its box.
                    let inwards = i32::from(std::ptr::eq(piece, first))
                        - i32::from(std::ptr::eq(piece, last));
                    let pen = floor(origin + piece.x * per_em + (0.5 + 0.49 * inwards as f32));
                    let phase = pen.rem_euclid(PHASES as i32) as usize;
                    let mask = match masks.get(piece.index, phase) {
                        Some(mask) => mask,
                        None => {
                            drop(masks);
                            let made = self.maker.make(
                                job.painter,
                                face,
                                strike_style,
                                piece.index,
                                phase,
                            );
                            let added = made.map(|coverage| {
                                strike.add(piece.index, phase, coverage, &self.maker.rows)
                            });
                            masks = strike.read();
                            match added {
                                Ok(mask) => mask,
                                Err(Error::NoPixels) => {
                                    failure = Some(Error::NoPixels);
                                    continue;
                                }
                                Err(error) => {
                                    failure = Some(error);
                                    break 'lines;
                                }
                            }
                        }
                    };
                    let y = if piece.y == 0.0 { y } else { y - round(piece.y * pixels_per_em) };
                    let rect = mask.rect(pen.div_euclid(PHASES as i32) + corner.x, y);
                    if !target.holds(rect) {
                        paint_clipped(target, &masks, mask, rect, color.to_bytes());
                        continue;
                    }
                    for strip in 0..u32::from(mask.strips) {
                        let at = target.offset(rect.x, rect.y) + strip as usize * BLIT_WIDTH * 4;
                        let first_row = mask.first_row + strip * rect.height;
                        self.blits[turn].push(Blit { at, first_row, rows: rect.height });
                        turn ^= 1;
                    }
                }
            }
        }
        for blits in &self.blits {
            kernels.blit(target.pixels, target.stride, &masks.rows, blits, color.to_bytes());
        }
        let has_grown = masks.rows.len() > rows_before;
        drop(masks);
        if has_grown {
            cache.reweigh(key, &strike);
        }
        failure.map_or(Ok(()), Err)
    }
}

/// Paints a mask that lies at `rect`, which is not wholly inside the target.
#[cold]
fn paint_clipped(
    target: &mut Target<'_>,
    masks: &Masks,
    mask: Mask,
    rect: PixelRect,
    color: Pixel,
) {
    let Some(shown) = rect.intersect(target.area()) else { return };
    let strips = &masks.rows[mask.first_row as usize..];
    for (row, pixels) in ((shown.y - rect.y) as usize..).zip(target.rows(shown)) {
        for (column, pixel) in ((shown.x - rect.x) as usize..).zip(pixels.as_chunks_mut().0) {
            let strip = column / BLIT_WIDTH * usize::from(mask.rows);
            paint(pixel, color, strips[strip + row][column % BLIT_WIDTH]);
        }
    }
}
