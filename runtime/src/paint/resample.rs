//! Scaling premultiplied pictures, one axis at a time, in fixed point.

use super::simd::{ColumnTaps, Kernels, RowPair, WEIGHT_BITS};
use super::sprite::Pixels;
use cardpress_core::model::geometry::PixelRect;
use std::ops::Range;

/// An average blurs a picture whose size hardly changes, so that gets a cubic filter. These are
/// the pixels of the source for each one of the result.
const CUBIC_STEPS: Range<f64> = 0.8..1.25;

/// A line between two pixels of the source, and the one of the result that it must fall on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pin {
    pub from: u32,
    pub to: u32,
}

/// Which pixels of the source each pixel along one axis is mixed from.
struct Axis {
    /// How many taps each pixel has. It is a multiple of four.
    taps: usize,
    /// Where each pixel's taps start. They run on side by side, and those past the end weigh nothing.
    starts: Vec<usize>,
    weights: Vec<i16>,
}

impl Axis {
    /// What lies between each two pins is scaled as a picture of its own. They rise strictly.
    fn new(pins: &[Pin]) -> Self {
        let step =
            |two: &[Pin]| f64::from(two[1].from - two[0].from) / f64::from(two[1].to - two[0].to);
        let widest = pins.windows(2).map(step).fold(0.0, f64::max);
        let taps = (widest.ceil() as usize + 1).next_multiple_of(4);
        let mut axis = Self { taps, starts: Vec::new(), weights: Vec::new() };
        for two in pins.windows(2) {
            for pixel in 0..two[1].to - two[0].to {
                axis.add_pixel(two[0].from..two[1].from, f64::from(pixel) * step(two), step(two));
            }
        }
        axis
    }

    /// Adds a pixel that covers a `step` of some `source` pixels, from `left` past their start.
    fn add_pixel(&mut self, source: Range<u32>, left: f64, step: f64) {
        // A cubic's four taps lie round the pixel's middle. An average is over a window round that,
        // which is at least a pixel of the source. Either may reach outside the source.
        let (is_cubic, middle) = (CUBIC_STEPS.contains(&step), left + step / 2.0);
        let (window, after) = (step.max(1.0), (middle + 0.5) as i32);
        let left = middle - window / 2.0;
        let first = if is_cubic { after - 2 } else { (left + 1.0) as i32 - 1 };
        let (curve, last) = (catmull_rom(middle + 0.5 - f64::from(after)), source.len() as i32 - 1);
        let (start, mut covered, mut given) = (first.clamp(0, last), 0.0, 0);
        self.starts.push(source.start as usize + start as usize);
        let len = self.weights.len();
        self.weights.resize(len + self.taps, 0);
        for (tap, at) in (first..first + self.taps as i32).enumerate() {
            covered = match is_cubic {
                true => covered + curve.get(tap).unwrap_or(&0.0),
                false => ((f64::from(at) + 1.0 - left) / window).min(1.0),
            };
            // Rounding the running total keeps the sum exact.
            let total = (covered * f64::from(1 << WEIGHT_BITS) + 0.5) as i16;
            self.weights[len + (at.clamp(0, last) - start) as usize] += total - given;
            given = total;
        }
    }

    /// The start and the weights of each pixel.
    fn pixels(&self) -> impl Iterator<Item = (usize, &[i16])> {
        self.starts.iter().copied().zip(self.weights.chunks_exact(self.taps))
    }

    /// The same taps as the kernel for columns reads them: by eight pixels, and four taps at a time.
    fn column_taps(&self) -> Vec<ColumnTaps> {
        let rounds = self.taps / 4;
        let mut all = vec![ColumnTaps::default(); self.starts.len().div_ceil(8) * rounds];
        for (x, (start, weights)) in self.pixels().enumerate() {
            for (round, four) in weights.chunks_exact(4).enumerate() {
                let taps = &mut all[x / 8 * rounds + round];
                taps.starts[x % 8] = (start + round * 4) as u32 * 4;
                taps.weights[0][x % 8 * 2..][..2].copy_from_slice(&four[..2]);
                taps.weights[1][x % 8 * 2..][..2].copy_from_slice(&four[2..]);
            }
        }
        all
    }
}

/// The weights of four pixels, for a point that lies this far from the second towards the third.
fn catmull_rom(t: f64) -> [f64; 4] {
    [
        ((2.0 - t) * t - 1.0) * t / 2.0,
        ((3.0 * t - 5.0) * t * t + 2.0) / 2.0,
        ((4.0 - 3.0 * t) * t + 1.0) * t / 2.0,
        (t - 1.0) * t * t / 2.0,
    ]
}

/// Scales all of `source` to fill some rows, which are as many and as long as those of `size`.
pub(super) fn resample<'a>(
    kernels: Kernels,
    source: Pixels<'_>,
    size: PixelRect,
    mut rows: impl Iterator<Item = &'a mut [u8]>,
) {
    if (source.width, source.height) == (size.width, size.height) {
        return rows.zip(source.rows()).for_each(|(to, from)| to.copy_from_slice(from));
    }
    let ends = |from, to| [Pin::default(), Pin { from, to }];
    let (across, down) = (ends(source.width, size.width), ends(source.height, size.height));
    resample_pinned(kernels, source, [&across, &down], |row| {
        rows.next().into_iter().for_each(|out| out.copy_from_slice(row));
    });
}

/// Scales a picture, and hands on each row. The pins across, and those down, rise strictly from
/// the start of their axis to its end.
pub(super) fn resample_pinned(
    kernels: Kernels,
    source: Pixels<'_>,
    pins: [&[Pin]; 2],
    mut add_row: impl FnMut(&[u8]),
) {
    let [across, down] = pins.map(Axis::new);
    let (columns, len) = (across.column_taps(), source.width as usize * 4);
    let row = |y: usize| &source.bytes[y.min(source.height as usize - 1) * source.stride..][..len];
    // Taps past the end have no weight, but they are still read.
    let mut mixed = vec![0; len + across.taps * 4];
    let mut pairs = Vec::with_capacity(down.taps / 2);
    let mut out = vec![0; across.starts.len() * 4];
    for (start, weights) in down.pixels() {
        pairs.clear();
        for (y, &weights) in (start..).step_by(2).zip(weights.as_chunks().0) {
            if weights != [0, 0] {
                pairs.push(RowPair { rows: [row(y), row(y + 1)], weights });
            }
        }
        kernels.mix_rows(&mut mixed[..len], &pairs);
        kernels.mix_columns(&mut out, &mixed, &columns, across.taps / 4);
        add_row(&out);
    }
}
