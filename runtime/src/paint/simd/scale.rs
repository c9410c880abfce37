//! Kernels that scale pictures, one axis at a time.

use super::instructions::times_share;
use super::vector::{
    VECTOR, Wide, alphas, flip_sign, interleave_blocks, load, narrow_blocks, padded, rearrange,
    store,
};
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u8x16, u8x32, u32x8};

/// The weights of a row's or a column's taps sum to 1 << this.
pub const WEIGHT_BITS: u32 = 14;
/// Each sum starts from this, so that it rounds to the nearest, and comes out less 128.
const FIRST_SUM: i32 = (1 << (WEIGHT_BITS - 1)) - (128 << WEIGHT_BITS);

/// How 16 samples of a plane are mixed. Each eight of them read the 16 bytes at one of the starts.
#[derive(Clone, Copy, Default)]
pub struct Taps {
    pub starts: [usize; 2],
    /// For each sample, which two of its 16 bytes it mixes.
    pub picks: [u8; VECTOR],
    /// For each sample, the share that the second of them has.
    pub shares: [i16; 16],
}

/// Two rows of a picture, and their weights.
#[derive(Clone, Copy)]
pub struct RowPair<'a> {
    pub rows: [&'a [u8]; 2],
    pub weights: [i16; 2],
}

/// For each of eight pixels, the first byte of four pixels that lie side by side, and their weights.
#[derive(Clone, Copy, Default)]
pub struct ColumnTaps {
    pub starts: [u32; 8],
    /// The weights of each pixel's first two taps, and then those of its last two.
    pub weights: [[i16; 16]; 2],
}

#[inline(always)]
pub fn mix_two<S: Simd>(simd: S, out: &mut [u8], [first, second]: [&[u8]; 2], share: i16) {
    let rows = first.as_chunks::<VECTOR>().0.iter().zip(second.as_chunks::<VECTOR>().0);
    for (out, (first, second)) in out.as_chunks_mut::<VECTOR>().0.iter_mut().zip(rows) {
        let (first, second) = (Wide::of(load(simd, first)), Wide::of(load(simd, second)));
        store(out, first.towards(second, i16x16::splat(simd, share)).to_bytes());
    }
}

/// Loads 16 bytes from each of two places.
#[inline(always)]
fn load_blocks<S: Simd>(simd: S, row: &[u8], first: usize, second: usize) -> u8x32<S> {
    let first = u8x16::from_slice(simd, &row[first..first + 16]);
    first.combine(u8x16::from_slice(simd, &row[second..second + 16]))
}

#[inline(always)]
pub fn stretch<S: Simd>(simd: S, out: &mut [u8], row: &[u8], taps: &[Taps]) {
    for (out, taps) in out.as_chunks_mut::<16>().0.iter_mut().zip(taps) {
        let near = load_blocks(simd, row, taps.starts[0], taps.starts[1]);
        let Wide { even, odd } = Wide::of(near.swizzle_dyn_within_blocks(taps.picks));
        let mixed = even + times_share(odd - even, i16x16::load_array(simd, taps.shares));
        let (low, high) = mixed.cast_unsigned().split();
        low.relaxed_narrow(high).store_array(out);
    }
}

/// Four vectors of weighted sums, which become one vector of bytes.
struct Sums<S: Simd>([i32x8<S>; 4]);

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([i32x8::splat(simd, FIRST_SUM); 4])
    }

    /// Adds each two neighbouring values, times their weights, to one lane of a vector.
    #[inline(always)]
    fn add(&mut self, index: usize, values: i16x16<S>, weights: i16x16<S>) {
        self.0[index] += values.pairwise_dot_product(weights);
    }

    /// Each block of the result has that block of each vector in turn.
    #[inline(always)]
    fn into_bytes(self) -> u8x32<S> {
        let [a, b, c, d] = self.0;
        let low = narrow_blocks(a >> WEIGHT_BITS, b >> WEIGHT_BITS);
        let high = narrow_blocks(c >> WEIGHT_BITS, d >> WEIGHT_BITS);
        flip_sign(narrow_blocks(low, high).to_bytes())
    }
}

#[inline(always)]
pub fn mix_rows<S: Simd>(simd: S, out: &mut [u8], pairs: &[RowPair<'_>]) {
    let len = out.len();
    match (len.checked_sub(VECTOR), pairs) {
        // Most pictures have two pairs. With that known, the inner loop is unrolled.
        (Some(last), &[first, second]) => mix_long_rows(simd, out, &[first, second], last),
        (Some(last), _) => mix_long_rows(simd, out, pairs, last),
        (None, _) => {
            let mut sums = Sums::new(simd);
            for RowPair { rows: [first, second], weights } in pairs {
                add_rows(simd, &mut sums, [&padded(first), &padded(second)], *weights);
            }
            out.copy_from_slice(&sums.into_bytes().as_slice()[..len]);
        }
    }
}

/// The `last` vector may overlap the one before it.
#[inline(always)]
fn mix_long_rows<S: Simd>(simd: S, out: &mut [u8], pairs: &[RowPair<'_>], last: usize) {
    for index in 0..out.len().div_ceil(VECTOR) {
        let (at, mut sums) = ((index * VECTOR).min(last), Sums::new(simd));
        for RowPair { rows: [first, second], weights } in pairs {
            add_rows(
                simd,
                &mut sums,
                [&first[at..at + VECTOR], &second[at..at + VECTOR]],
                *weights,
            );
        }
        store(&mut out[at..at + VECTOR], sums.into_bytes());
    }
}

#[inline(always)]
fn add_rows<S: Simd>(simd: S, sums: &mut Sums<S>, [first, second]: [&[u8]; 2], weights: [i16; 2]) {
    let both = u32::from(weights[0] as u16) | u32::from(weights[1] as u16) << 16;
    let (weights, zero) = (u32x8::splat(simd, both).bitcast(), u8x32::splat(simd, 0));
    let [low, high] = interleave_blocks(load(simd, first), load(simd, second));
    let ([a, b], [c, d]) = (interleave_blocks(low, zero), interleave_blocks(high, zero));
    sums.add(0, a.bitcast(), weights);
    sums.add(1, b.bitcast(), weights);
    sums.add(2, c.bitcast(), weights);
    sums.add(3, d.bitcast(), weights);
}

#[inline(always)]
pub fn mix_columns<S: Simd>(
    simd: S,
    out: &mut [u8],
    row: &[u8],
    taps: &[ColumnTaps],
    rounds: usize,
) {
    for (out, own) in out.chunks_mut(VECTOR).zip(taps.chunks_exact(rounds)) {
        let mut sums = Sums::new(simd);
        for taps in own {
            add_columns::<S, 0>(simd, &mut sums, row, taps);
            add_columns::<S, 1>(simd, &mut sums, row, taps);
            add_columns::<S, 2>(simd, &mut sums, row, taps);
            add_columns::<S, 3>(simd, &mut sums, row, taps);
        }
        // A sharp filter overshoots, and no premultiplied colour may pass its alpha.
        let pixels = sums.into_bytes();
        let pixels = pixels.min(alphas(pixels));
        match out.len() {
            VECTOR => store(out, pixels),
            len => out.copy_from_slice(&pixels.as_slice()[..len]),
        }
    }
}

/// Adds four taps to the sums of the pixel with an index, and of the one four pixels after it.
#[inline(always)]
fn add_columns<S: Simd, const INDEX: u8>(
    simd: S,
    sums: &mut Sums<S>,
    row: &[u8],
    taps: &ColumnTaps,
) {
    let (index, starts) = (usize::from(INDEX), &taps.starts);
    let near = load_blocks(simd, row, starts[index] as usize, starts[index + 4] as usize);
    // The even bytes become each channel of the first two taps, and the odd ones of the last two.
    let near = Wide::of(rearrange(near, [0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15]));
    let [a, b, c, d] = [INDEX * 4, INDEX * 4 + 1, INDEX * 4 + 2, INDEX * 4 + 3];
    let own = [a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d];
    let first = rearrange(i16x16::load_array(simd, taps.weights[0]).to_bytes(), own);
    let last = rearrange(i16x16::load_array(simd, taps.weights[1]).to_bytes(), own);
    sums.add(index, near.even, first.bitcast());
    sums.add(index, near.odd, last.bitcast());
}
