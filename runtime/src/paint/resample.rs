//! Scaling pictures, one axis at a time, in fixed point.

use super::simd::Kernels;
use super::sprite::{Pixels, Sprite};

/// The weights of one output pixel sum to 1 << this.
pub(super) const WEIGHT_BITS: i32 = 14;
/// Output pixels that the vector path mixes at once.
pub(super) const GROUP: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filter {
    /// The exact average of what a pixel covers. Bilinear when scaling up.
    Area,
    /// Two taps: enough for art, which is stored at every halved size.
    Bilinear,
}

/// The source pixels under a window, each with the share of the window that it fills.
/// Some may lie outside the source.
pub(super) fn coverage(center: f64, window: f64) -> impl Iterator<Item = (i64, f64)> {
    let (from, to) = (center - window / 2.0, center + window / 2.0);
    let first = from as i64 - i64::from(from < 0.0);
    let shares =
        (first..).map(move |at| (at, (to.min(at as f64 + 1.0) - from.max(at as f64)) / window));
    shares.take_while(move |&(at, _)| (at as f64) < to)
}

/// How one axis is mixed. Taps come in pairs, as the multiply-add instruction takes them.
pub(super) struct Axis {
    pub pairs: usize,
    /// The first source pixel of each output pixel, padded to whole groups.
    pub starts: Vec<[u32; GROUP]>,
    /// For each group, `pairs` entries.
    pub weights: Vec<[[i16; 2]; GROUP]>,
}

impl Axis {
    fn new(from: u32, to: u32, filter: Filter) -> Self {
        let step = f64::from(from) / f64::from(to);
        let window = if filter == Filter::Area { step.max(1.0) } else { 1.0 };
        let pairs = (window.ceil() as usize + 1).div_ceil(2);
        let groups = (to as usize).div_ceil(GROUP);
        let (mut starts, mut weights) =
            (vec![[0; GROUP]; groups], vec![[[0; 2]; GROUP]; groups * pairs]);
        for out in 0..to as usize {
            let (mut start, mut covered, mut given) = (None, 0.0, 0);
            for (at, share) in coverage((out as f64 + 0.5) * step, window) {
                let at = at.clamp(0, i64::from(from) - 1) as usize;
                let tap = (at - *start.get_or_insert(at)).min(pairs * 2 - 1);
                // Rounding the running total keeps the sum exact.
                covered += share;
                let total = (covered * f64::from(1 << WEIGHT_BITS) + 0.5) as i16;
                weights[out / GROUP * pairs + tap / 2][out % GROUP][tap % 2] += total - given;
                given = total;
            }
            starts[out / GROUP][out % GROUP] = start.unwrap_or(0) as u32;
        }
        Self { pairs, starts, weights }
    }

    /// The first source pixel of an output pixel, and its weights.
    pub fn taps(&self, out: usize) -> (usize, impl Iterator<Item = [i16; 2]>) {
        let weights = &self.weights[out / GROUP * self.pairs..][..self.pairs];
        (
            self.starts[out / GROUP][out % GROUP] as usize,
            weights.iter().map(move |pair| pair[out % GROUP]),
        )
    }
}

/// Two source rows and their weights.
pub(super) type RowPair<'a> = ([&'a [u8]; 2], [i16; 2]);

/// Scales all of `source` to fill `out`.
pub(super) fn resample(kernels: Kernels, source: Pixels<'_>, filter: Filter, out: &mut Sprite) {
    if (source.width, source.height) == (out.width, out.height) {
        return out.rows_mut().zip(source.rows()).for_each(|(to, from)| to.copy_from_slice(from));
    }
    let across = Axis::new(source.width, out.width, filter);
    let down = Axis::new(source.height, out.height, filter);
    let len = source.width as usize * 4;
    let row = |y: usize| &source.bytes[y.min(source.height as usize - 1) * source.stride..][..len];
    // Taps past the end have no weight, but they are still read.
    let mut mixed = vec![0; len + across.pairs * 8];
    let mut pairs: Vec<RowPair<'_>> = Vec::with_capacity(down.pairs);
    for (y, out) in out.rows_mut().enumerate() {
        let (start, weights) = down.taps(y);
        pairs.clear();
        pairs.extend(
            weights.enumerate().map(|(i, w)| ([row(start + i * 2), row(start + i * 2 + 1)], w)),
        );
        kernels.mix_rows(&mut mixed[..len], &pairs);
        kernels.mix_columns(out, &mixed, &across);
    }
}
