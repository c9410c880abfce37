//! Painting the glyphs of one placed text.

use super::cache::{Key, Shelf, Weigh};
use super::simd::{Kernels, STAMP_WIDTH, Stamp, paint};
use super::strike::{Mask, PHASES, Scale, Strike};
use super::target::Target;
use crate::format::layout::Text;
use crate::geometry::{PixelRect, ceil, floor, round};
use crate::layout::{Placed, PlacedLine, Placement, Plan};
use crate::text::shape::{RUBY, SYMBOL};
use crate::{Database, Error, Rect};

/// Forgives the last bits of a float, where ink is flush with a whole pixel.
const SLACK: f32 = 1e-3;

/// A text on its way to a target.
pub(super) struct Job<'a> {
    pub db: &'a Database,
    pub plan: &'a Plan,
    pub placement: &'a Placement,
    pub placed: &'a Placed,
    pub style: &'a Text,
    /// Pixels to the card unit.
    pub scale: [f32; 2],
}

/// Where a text's lines go. Baselines lie on whole pixels, which keeps small text crisp.
pub(super) struct Baselines {
    first: f32,
    first_pixel: i32,
    pixels_per_unit: f32,
    /// Not zero only where no whole pixel keeps the ink inside the box.
    sink: f32,
}

impl Baselines {
    pub fn pixel(&self, line: &PlacedLine) -> i32 {
        self.first_pixel + round((line.baseline - self.first) * self.pixels_per_unit)
    }
}

impl Job<'_> {
    pub fn lines(&self) -> &[PlacedLine] {
        &self.placement.lines[self.placed.lines.clone()]
    }

    /// Rounds the first and last baselines inwards if need be, and spreads the rest between.
    pub fn baselines(&self) -> Baselines {
        let (lines, ink, sy) = (self.lines(), self.placed.ink, self.scale[1]);
        let (first, last) = (lines[0].baseline, lines[lines.len() - 1].baseline);
        let bounds = Rect::from(self.placed.case(self.plan).bounds);
        let highest = floor(bounds.y * sy + SLACK) + ceil((first - ink.y) * sy - SLACK);
        let lowest = ceil(bounds.bottom() * sy - SLACK) - ceil((ink.bottom() - last) * sy - SLACK);
        if highest > lowest {
            let first_pixel = floor(first * sy);
            let sink = round((first * sy - first_pixel as f32) * 64.0) as f32 / 64.0;
            return Baselines { first, first_pixel, pixels_per_unit: sy, sink };
        }
        let [first_pixel, last_pixel] = [first, last].map(|y| round(y * sy).clamp(highest, lowest));
        let pixels_per_unit =
            if last > first { (last_pixel - first_pixel) as f32 / (last - first) } else { sy };
        Baselines { first, first_pixel, pixels_per_unit, sink: 0.0 }
    }
}

#[derive(Default)]
pub(super) struct GlyphPainter {
    pub strikes: Shelf<Strike>,
    /// Neighbours overlap in memory, and a load that overlaps a fresh store stalls. So every
    /// other strip goes in a second list, which is painted after the first.
    stamps: [Vec<Stamp>; 2],
}

impl GlyphPainter {
    /// Paints each face that the text uses, and says whether it has symbols too.
    pub fn paint(
        &mut self,
        kernels: Kernels,
        job: &Job<'_>,
        target: &mut Target<'_>,
    ) -> Result<bool, Error> {
        let baselines = job.baselines();
        let mut used =
            job.placement.shaped.pieces.get(job.first_piece()).map_or(0, |p| bit(p.slot));
        let mut done = bit(SYMBOL);
        while used & !done != 0 {
            let slot = (used & !done).trailing_zeros() as u8;
            used |= self.paint_face(kernels, job, &baselines, slot, target)?;
            done |= bit(slot);
        }
        Ok(used & bit(SYMBOL) != 0)
    }

    /// Gives the set of other slots that it met.
    fn paint_face(
        &mut self,
        kernels: Kernels,
        job: &Job<'_>,
        baselines: &Baselines,
        slot: u8,
        target: &mut Target<'_>,
    ) -> Result<u32, Error> {
        let setting = job.plan.setting(job.style);
        let (face, fit) = (&setting.font(slot).face, job.placed.fit);
        let [red, green, blue, opacity] = setting.color(slot);
        let color = [red, green, blue, 255];
        let em = [fit.size * fit.squeeze * job.scale[0], fit.size * job.scale[1]];
        let is_ruby = slot & RUBY != 0;
        let rise = if is_ruby { floor(job.style.ruby_rise() * em[1]) } else { 0 };
        let (per_unit, per_em) = (job.scale[0] * PHASES as f32, em[0] * PHASES as f32);
        let em = if is_ruby { em.map(|side| side * job.style.ruby_size) } else { em };
        let scale = Scale { em, sink: baselines.sink, opacity };
        let key = Key::new(face.hash)
            .with_pair(em[0].to_bits(), em[1].to_bits())
            .with_pair(scale.sink.to_bits(), opacity.into());
        let strike = self.strikes.get_or_make(key, || Ok::<_, Error>(Strike::default()))?;
        let before = strike.bytes();

        let shaped = &job.placement.shaped;
        let (mut others, mut turn, mut failure) = (0, 0, None);
        self.stamps.iter_mut().for_each(Vec::clear);
        'lines: for line in job.lines() {
            let y = baselines.pixel(line) - rise;
            let words = &shaped.words[line.words.clone()];
            let ends =
                [words[0].pieces().start, words[words.len() - 1].pieces().end.wrapping_sub(1)];
            for word in words {
                let origin = word.origin * per_unit;
                for (index, piece) in word.pieces().zip(&shaped.pieces[word.pieces()]) {
                    if piece.slot != slot {
                        others |= bit(piece.slot);
                        continue;
                    }
                    // A line's ends round inwards, so that flush ink stays in its box.
                    let bias = 0.5
                        + 0.49 * (i32::from(index == ends[0]) - i32::from(index == ends[1])) as f32;
                    let pen = floor(origin + piece.x * per_em + bias);
                    let phase = pen.rem_euclid(PHASES as i32) as usize;
                    let mask = match strike.get(piece.index, phase) {
                        Some(mask) => mask,
                        None => {
                            let atlas = job.db.chunk(face.atlas);
                            match atlas.and_then(|(_, atlas)| {
                                let largest = target.largest_piece();
                                strike.make(face, atlas, scale, piece.index, phase, largest)
                            }) {
                                Ok(mask) => mask,
                                Err(error) => {
                                    failure = Some(error);
                                    break 'lines;
                                }
                            }
                        }
                    };
                    let (x, top) = (
                        pen.div_euclid(PHASES as i32) + i32::from(mask.left),
                        y + i32::from(mask.top),
                    );
                    let (strips, rows) = (u32::from(mask.strips), u32::from(mask.rows));
                    let right = x + strips as i32 * STAMP_WIDTH as i32;
                    if x < 0
                        || top < 0
                        || right > target.width as i32
                        || top + rows as i32 > target.height as i32
                    {
                        paint_clipped(target, strike, mask, x, top, color);
                        continue;
                    }
                    for strip in 0..strips {
                        let at = target.offset(x, top) + strip as usize * STAMP_WIDTH * 4;
                        self.stamps[turn].push(Stamp {
                            at,
                            first_row: mask.first_row + strip * rows,
                            rows,
                        });
                        turn ^= 1;
                    }
                }
            }
        }
        for stamps in &self.stamps {
            kernels.stamp(target.pixels, target.stride, &strike.rows, stamps, color);
        }
        self.strikes.bytes += strike.bytes() - before;
        failure.map_or(Ok(others), Err)
    }
}

impl Job<'_> {
    /// The first piece that is a glyph.
    fn first_piece(&self) -> usize {
        let shaped = &self.placement.shaped;
        let words = self.lines().iter().flat_map(|line| &shaped.words[line.words.clone()]);
        let mut pieces = words.flat_map(|word| word.pieces());
        let first = pieces.clone().next().unwrap_or(usize::MAX);
        pieces.find(|&at| shaped.pieces[at].slot != SYMBOL).unwrap_or(first)
    }
}

fn bit(slot: u8) -> u32 {
    1 << slot.min(31)
}

#[cold]
fn paint_clipped(
    target: &mut Target<'_>,
    strike: &Strike,
    mask: Mask,
    x: i32,
    y: i32,
    color: [u8; 4],
) {
    let rect = PixelRect {
        x,
        y,
        width: u32::from(mask.strips) * STAMP_WIDTH as u32,
        height: mask.rows.into(),
    };
    let Some(shown) = rect.intersect(target.area()) else { return };
    let strips = &strike.rows[mask.first_row as usize..];
    for (row, pixels) in ((shown.y - y) as usize..).zip(target.rows(shown)) {
        for (column, pixel) in ((shown.x - x) as usize..).zip(pixels.as_chunks_mut().0) {
            let strip = column / STAMP_WIDTH * usize::from(mask.rows);
            paint(pixel, color, strips[strip + row][column % STAMP_WIDTH]);
        }
    }
}
