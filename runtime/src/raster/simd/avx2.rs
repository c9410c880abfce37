//! The kernels for AVX2, eight pixels at a time. Ragged ends go to the portable ones.

use super::{Prefetch, STAMP_WIDTH, Stamp, portable};
use crate::raster::resample::{Axis, GROUP, RowPair, WEIGHT_BITS};
use crate::raster::sprite::Pixels;
use std::arch::x86_64::*;

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slice is 32 bytes long, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store(bytes: &mut [u8], value: __m256i) {
    // SAFETY: the slice is 32 bytes long, and the store needs no alignment.
    unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), value) }
}

/// Divides 16-bit lanes, to which 128 has been added, by 255, and packs them into bytes.
#[inline]
#[target_feature(enable = "avx2")]
fn narrow([low, high]: [__m256i; 2]) -> __m256i {
    let by = _mm256_set1_epi16(257);
    _mm256_packus_epi16(_mm256_mulhi_epu16(low, by), _mm256_mulhi_epu16(high, by))
}

/// A card is copied as hundreds of short runs from two sources. `memcpy` waits for memory at the
/// start of each, where this has asked for the bytes during the runs before.
#[target_feature(enable = "avx2")]
pub fn copy(out: &mut [u8], source: &[u8], prefetch: Prefetch) {
    match (out.len() >= 128, prefetch.keep) {
        (false, _) => portable::copy(out, source, prefetch),
        (true, true) => copy_lines::<_MM_HINT_T0>(out, source, prefetch.ahead),
        (true, false) => copy_lines::<_MM_HINT_NTA>(out, source, prefetch.ahead),
    }
}

/// Stores whole cache lines. The first and last 64 bytes overlap them, and cover the ragged ends.
#[inline]
#[target_feature(enable = "avx2")]
fn copy_lines<const HINT: i32>(out: &mut [u8], source: &[u8], ahead: usize) {
    let line = |out: &mut [u8], source: &[u8]| {
        _mm_prefetch::<HINT>(source.as_ptr().wrapping_add(ahead).cast());
        store(out, load(source));
        store(&mut out[32..], load(&source[32..]));
    };
    let (head, tail) = (out.as_ptr().addr().wrapping_neg() % 64, out.len() - 64);
    line(out, source);
    let lines = out[head..].as_chunks_mut::<64>().0.iter_mut();
    for (out, source) in lines.zip(source[head..].as_chunks::<64>().0) {
        line(out, source);
    }
    line(&mut out[tail..], &source[tail..]);
}

#[target_feature(enable = "avx2")]
pub fn stamp(
    out: &mut [u8],
    stride: usize,
    masks: &[[u8; STAMP_WIDTH]],
    stamps: &[Stamp],
    color: [u8; 4],
) {
    // The multiply-add takes unsigned weights and signed pixels, so pixels are shifted by 128.
    // Adding 0x8000 afterwards undoes that (128 × 255) and rounds (128).
    let shift = _mm256_set1_epi8(-128);
    let color = _mm256_xor_si256(_mm256_set1_epi32(i32::from_ne_bytes(color)), shift);
    let eight = |pixel: i64| pixel * 0x0101_0101_0101_0101;
    let spread =
        [0, 2].map(|at| _mm256_setr_epi64x(eight(at), eight(at + 1), eight(at + 4), eight(at + 5)));
    let (invert_first, unshift) = (_mm256_set1_epi16(0xff), _mm256_set1_epi16(i16::MIN));
    for stamp in stamps {
        let mut at = stamp.at;
        for &mask in &masks[stamp.first_row as usize..][..stamp.rows as usize] {
            let bytes = &mut out[at..at + 32];
            let mask = _mm256_set1_epi64x(i64::from_ne_bytes(mask));
            let under = _mm256_xor_si256(load(bytes), shift);
            let half = |spread, pixels| {
                let weights = _mm256_xor_si256(_mm256_shuffle_epi8(mask, spread), invert_first);
                _mm256_xor_si256(_mm256_maddubs_epi16(weights, pixels), unshift)
            };
            let low = half(spread[0], _mm256_unpacklo_epi8(under, color));
            store(bytes, narrow([low, half(spread[1], _mm256_unpackhi_epi8(under, color))]));
            at += stride;
        }
    }
}

#[target_feature(enable = "avx2")]
pub fn over(out: &mut [u8], stride: usize, source: Pixels<'_>) {
    let (zero, ones, round) =
        (_mm256_setzero_si256(), _mm256_set1_epi8(-1), _mm256_set1_epi16(128));
    // Puts a pixel's alpha in each of four 16-bit lanes.
    let alpha = |pixel: i64| (0x80 << 8 | (pixel * 4 + 3)).wrapping_mul(0x0001_0001_0001_0001);
    let spread =
        [0, 2].map(|at| _mm256_setr_epi64x(alpha(at), alpha(at + 1), alpha(at), alpha(at + 1)));
    for (out, row) in out.chunks_mut(stride).zip(source.rows()) {
        let (blocks, rest) = row.as_chunks::<32>();
        for (bytes, block) in out.as_chunks_mut::<32>().0.iter_mut().zip(blocks) {
            let (under, over) = (load(bytes), load(block));
            let clear = _mm256_xor_si256(over, ones);
            let half = |spread, under| {
                _mm256_add_epi16(
                    _mm256_mullo_epi16(under, _mm256_shuffle_epi8(clear, spread)),
                    round,
                )
            };
            let low = half(spread[0], _mm256_unpacklo_epi8(under, zero));
            let shown = narrow([low, half(spread[1], _mm256_unpackhi_epi8(under, zero))]);
            store(bytes, _mm256_adds_epu8(over, shown));
        }
        if !rest.is_empty() {
            portable::over_row(&mut out[blocks.len() * 32..], rest);
        }
    }
}

/// Four vectors of sums, each started at a half so that they round.
struct Sums([__m256i; 4]);

impl Sums {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new() -> Self {
        Self([_mm256_set1_epi32(1 << (WEIGHT_BITS - 1)); 4])
    }

    /// Adds pairs of neighbouring bytes, times their weights. Each vector of weights is for the
    /// quarter of each 128-bit lane's pairs that goes to the sum with its index.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn add(&mut self, [low, high]: [__m256i; 2], weights: [__m256i; 4]) {
        let zero = _mm256_setzero_si256();
        let pairs = [
            _mm256_unpacklo_epi8(low, zero),
            _mm256_unpackhi_epi8(low, zero),
            _mm256_unpacklo_epi8(high, zero),
            _mm256_unpackhi_epi8(high, zero),
        ];
        for index in 0..4 {
            self.0[index] =
                _mm256_add_epi32(self.0[index], _mm256_madd_epi16(pairs[index], weights[index]));
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn bytes(self) -> __m256i {
        let whole = |index: usize| _mm256_srai_epi32::<WEIGHT_BITS>(self.0[index]);
        _mm256_packus_epi16(
            _mm256_packs_epi32(whole(0), whole(1)),
            _mm256_packs_epi32(whole(2), whole(3)),
        )
    }
}

#[target_feature(enable = "avx2")]
pub fn mix_rows(out: &mut [u8], pairs: &[RowPair<'_>]) {
    // Art has one pair. With that known, the inner loop unrolls and its set-up is done once.
    match *pairs {
        [pair] => mix_row_pairs(out, &[pair]),
        _ => mix_row_pairs(out, pairs),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn mix_row_pairs<'a>(out: &mut [u8], pairs: &(impl AsRef<[RowPair<'a>]> + ?Sized)) {
    let pairs = pairs.as_ref();
    for (index, bytes) in out.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let mut sums = Sums::new();
        for &([a, b], [wa, wb]) in pairs {
            let (a, b) = (load(&a[index * 32..]), load(&b[index * 32..]));
            let weights = _mm256_set1_epi32(i32::from(wa) | i32::from(wb) << 16);
            sums.add([_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)], [weights; 4]);
        }
        store(bytes, sums.bytes());
    }
    portable::mix_rows_from(out.len() / 32 * 32, out, pairs);
}

#[target_feature(enable = "avx2")]
pub fn mix_columns(out: &mut [u8], row: &[u8], axis: &Axis) {
    match axis.pairs {
        1 => mix_groups(out, row, axis, axis.weights.as_chunks::<1>().0.iter()),
        pairs => mix_groups(out, row, axis, axis.weights.chunks_exact(pairs)),
    }
    portable::mix_columns_from(out.len() / 32 * GROUP, out, row, axis);
}

#[inline]
#[target_feature(enable = "avx2")]
fn mix_groups(
    out: &mut [u8],
    row: &[u8],
    axis: &Axis,
    weights: impl Iterator<Item = impl AsRef<[[[i16; 2]; GROUP]]>>,
) {
    // Turns RGBA RGBA into RR GG BB AA.
    let [first, second] = [0x0703_0602_0501_0400, 0x0f0b_0e0a_0d09_0c08];
    let interleave = _mm256_setr_epi64x(first, second, first, second);
    let groups = axis.starts.iter().zip(weights);
    for (bytes, (starts, weights)) in out.as_chunks_mut::<32>().0.iter_mut().zip(groups) {
        let mut sums = Sums::new();
        for (pair, weights) in weights.as_ref().iter().enumerate() {
            let two = |pixel: usize| {
                let at = starts[pixel] as usize * 4 + pair * 8;
                i64::from_ne_bytes(row[at..at + 8].try_into().unwrap_or_default())
            };
            let gather = |at: usize| {
                let pixels = _mm256_setr_epi64x(two(at), two(at + 1), two(at + 4), two(at + 5));
                _mm256_shuffle_epi8(pixels, interleave)
            };
            // SAFETY: the array is 32 bytes long, and the load needs no alignment.
            let weights = unsafe { _mm256_loadu_si256(weights.as_ptr().cast()) };
            let each = [
                _mm256_shuffle_epi32::<0x00>(weights),
                _mm256_shuffle_epi32::<0x55>(weights),
                _mm256_shuffle_epi32::<0xaa>(weights),
                _mm256_shuffle_epi32::<0xff>(weights),
            ];
            sums.add([gather(0), gather(2)], each);
        }
        store(bytes, sums.bytes());
    }
}
