//! The kernels for AVX2, eight pixels at a time. Ragged ends go to the portable ones.
//!
//! No loop here may call `array::map`: it is not compiled for AVX2, so it cannot inline a closure
//! that is.

use super::{BLIT_WIDTH, Blit, LEAST_SHINE, Prefetch, TO_RGB, Walk, portable};
use crate::paint::photo::{BLOCK, EDGE, PhotoRow, TAP_BITS, Taps};
use crate::paint::resample::{Axis, GROUP, RowPair, WEIGHT_BITS};
use crate::paint::sprite::Pixels;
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

/// Shuffles that give each of eight bytes to its pixel, in the low and high halves of an unpack.
#[inline]
#[target_feature(enable = "avx2")]
fn spread_bytes() -> [__m256i; 2] {
    let eight = |pixel: i64| pixel * 0x0101_0101_0101_0101;
    let half = |at| _mm256_setr_epi64x(eight(at), eight(at + 1), eight(at + 4), eight(at + 5));
    [half(0), half(2)]
}

#[target_feature(enable = "avx2")]
pub fn blit(
    out: &mut [u8],
    stride: usize,
    masks: &[[u8; BLIT_WIDTH]],
    blits: &[Blit],
    color: [u8; 4],
) {
    // The multiply-add takes unsigned weights and signed pixels, so pixels are shifted by 128.
    // Adding 0x8000 afterwards undoes that (128 × 255) and rounds (128).
    let shift = _mm256_set1_epi8(-128);
    let color = _mm256_xor_si256(_mm256_set1_epi32(i32::from_ne_bytes(color)), shift);
    let spread = spread_bytes();
    let (invert_first, unshift) = (_mm256_set1_epi16(0xff), _mm256_set1_epi16(i16::MIN));
    for blit in blits {
        let mut at = blit.at;
        for &mask in &masks[blit.first_row as usize..][..blit.rows as usize] {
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
    let two = |at| _mm256_setr_epi64x(alpha(at), alpha(at + 1), alpha(at), alpha(at + 1));
    let spread = [two(0), two(2)];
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

#[target_feature(enable = "avx2")]
pub fn sample(out: &mut [u8], source: Pixels<'_>, Walk { start, step }: Walk) {
    let Pixels { bytes, width, height, stride } = source;
    let end = (height as usize).saturating_sub(1) * stride + width as usize * 4;
    assert!((2..1 << 15).contains(&width) && (2..1 << 15).contains(&height));
    assert!(end <= bytes.len() && i32::try_from(end).is_ok());
    let (limits, zero) = (Walk::limits(&source), _mm256_setzero_si256());
    // In this order, packing the two halves puts the pixels back in a row.
    let order = _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7);
    let first = |axis: usize| {
        let steps = _mm256_mullo_epi32(order, _mm256_set1_epi32(step[axis]));
        _mm256_add_epi32(_mm256_set1_epi32(start[axis]), steps)
    };
    // Turns RGBA RGBA into RR GG BB AA.
    let [low, high] = [0x0703_0602_0501_0400, 0x0f0b_0e0a_0d09_0c08];
    let interleave = _mm256_setr_epi64x(low, high, low, high);
    // Gives the low 16 bits of each 64 to the rest of them.
    let [low, high] = [0x0100_0100_0100_0100, 0x0908_0908_0908_0908];
    let spread = _mm256_setr_epi64x(low, high, low, high);
    let (mut us, mut vs) = (first(0), first(1));
    for out in out.as_chunks_mut::<32>().0 {
        let clamp =
            |at, limit| _mm256_max_epi32(_mm256_min_epi32(at, _mm256_set1_epi32(limit)), zero);
        let (u, v) = (clamp(us, limits[0]), clamp(vs, limits[1]));
        let rows = _mm256_mullo_epi32(_mm256_srli_epi32::<16>(v), _mm256_set1_epi32(stride as i32));
        let offsets = _mm256_add_epi32(rows, _mm256_slli_epi32::<2>(_mm256_srli_epi32::<16>(u)));
        // Two bytes, 128 less the fraction and the fraction; and the fraction in a high byte.
        let across = _mm256_and_si256(_mm256_srli_epi32::<9>(u), _mm256_set1_epi32(127));
        let across = _mm256_add_epi32(
            _mm256_sub_epi32(_mm256_slli_epi32::<8>(across), across),
            _mm256_set1_epi32(128),
        );
        let down = _mm256_and_si256(_mm256_srli_epi32::<1>(v), _mm256_set1_epi32(127 << 8));
        let mut starts = [0; 32];
        store(&mut starts, offsets);
        let starts = starts.as_chunks::<4>().0;
        let half = |first: usize, across: __m128i, down: __m128i| {
            let each = |weights| _mm256_shuffle_epi8(_mm256_cvtepu32_epi64(weights), spread);
            let row = |skip: usize| {
                let two = |pixel: usize| {
                    let at = u32::from_ne_bytes(starts[first + pixel]) as usize + skip;
                    // SAFETY: a clamped sample lies before the last row and column, so it and its
                    // neighbours end by `end`, which is inside `bytes`.
                    unsafe { bytes.as_ptr().add(at).cast::<i64>().read_unaligned() }
                };
                let pairs = _mm256_shuffle_epi8(
                    _mm256_setr_epi64x(two(0), two(1), two(2), two(3)),
                    interleave,
                );
                // The multiply-add takes signed pixels, so they are shifted by 128 until the end.
                _mm256_maddubs_epi16(each(across), _mm256_xor_si256(pairs, _mm256_set1_epi8(-128)))
            };
            let (top, bottom) = (row(0), row(stride));
            let mixed = _mm256_add_epi16(
                top,
                _mm256_mulhrs_epi16(_mm256_sub_epi16(bottom, top), each(down)),
            );
            _mm256_srli_epi16::<7>(_mm256_add_epi16(mixed, _mm256_set1_epi16(128 * 128 + 64)))
        };
        let low = half(0, _mm256_castsi256_si128(across), _mm256_castsi256_si128(down));
        let high =
            half(4, _mm256_extracti128_si256::<1>(across), _mm256_extracti128_si256::<1>(down));
        store(out, _mm256_packus_epi16(low, high));
        us = _mm256_add_epi32(us, _mm256_set1_epi32(step[0].wrapping_mul(8)));
        vs = _mm256_add_epi32(vs, _mm256_set1_epi32(step[1].wrapping_mul(8)));
    }
}

#[target_feature(enable = "avx2")]
pub fn shimmer(out: &mut [u8], [first, second]: [&[u8]; 2], choices: &[u8]) {
    let Some(last) = out.len().checked_sub(32) else {
        return portable::shimmer(out, [first, second], choices);
    };
    // The last eight pixels overlap those before, so they are read first and written last.
    let eight = choices[last / 4..][..8].try_into().unwrap_or_default();
    let end = shine(load(&out[last..]), [load(&first[last..]), load(&second[last..])], eight);
    let bands = first.as_chunks::<32>().0.iter().zip(second.as_chunks::<32>().0);
    let blocks = out.as_chunks_mut::<32>().0.iter_mut().zip(bands);
    for ((bytes, (a, b)), &choices) in blocks.zip(choices.as_chunks::<8>().0) {
        let shiny = shine(load(bytes), [load(a), load(b)], choices);
        store(bytes, shiny);
    }
    store(&mut out[last..], end);
}

#[inline]
#[target_feature(enable = "avx2")]
fn shine(pixels: __m256i, [a, b]: [__m256i; 2], choices: [u8; 8]) -> __m256i {
    let choices =
        _mm256_castsi256_ps(_mm256_cvtepi8_epi32(_mm_cvtsi64_si128(i64::from_ne_bytes(choices))));
    let shade = _mm256_castps_si256(_mm256_blendv_ps(
        _mm256_castsi256_ps(a),
        _mm256_castsi256_ps(b),
        choices,
    ));
    // The sum is made below zero, as a signed byte holds -128 and not 128.
    let shaded = |room| {
        let (whole, back) = (_mm256_set1_epi8(-128), _mm256_set1_epi16(-256));
        let low = _mm256_maddubs_epi16(
            _mm256_unpacklo_epi8(room, pixels),
            _mm256_unpacklo_epi8(shade, whole),
        );
        let high = _mm256_maddubs_epi16(
            _mm256_unpackhi_epi8(room, pixels),
            _mm256_unpackhi_epi8(shade, whole),
        );
        _mm256_packus_epi16(_mm256_mulhrs_epi16(low, back), _mm256_mulhrs_epi16(high, back))
    };
    let least = _mm256_set1_epi8(LEAST_SHINE as i8);
    if _mm256_testc_si256(pixels, _mm256_set1_epi32(-1 << 24)) == 1 {
        let room = _mm256_min_epu8(pixels, _mm256_xor_si256(pixels, _mm256_set1_epi8(-1)));
        return shaded(_mm256_add_epi8(room, least));
    }
    let [low, high] = [0x0707_0707_0303_0303, 0x0f0f_0f0f_0b0b_0b0b];
    let alpha = _mm256_shuffle_epi8(pixels, _mm256_setr_epi64x(low, high, low, high));
    let room = _mm256_min_epu8(pixels, _mm256_subs_epu8(alpha, pixels));
    _mm256_min_epu8(shaded(_mm256_add_epi8(room, _mm256_min_epu8(alpha, least))), alpha)
}

#[target_feature(enable = "avx2")]
pub fn expand(out: &mut [u8], PhotoRow { light, near, far }: PhotoRow<'_>) {
    /// A few rows.
    const AHEAD: usize = 2048;
    let mostly = |near, far| _mm256_avg_epu8(near, _mm256_avg_epu8(near, far));
    let [low, high] = [0x0b03_0a02_0901_0800, 0x0f07_0e06_0d05_0c04];
    let interleave = _mm256_setr_epi64x(low, high, low, high);
    let block = |out: &mut [u8; BLOCK * 4], at: usize| {
        _mm_prefetch::<_MM_HINT_T0>(light.as_ptr().wrapping_add(at + AHEAD).cast());
        _mm_prefetch::<_MM_HINT_T0>(near.as_ptr().wrapping_add(at + AHEAD).cast());
        let (near, far) = (&near[at..][..BLOCK + 2 * EDGE], &far[at..][..BLOCK + 2 * EDGE]);
        let pairs = |from: usize| mostly(load(&near[from..]), load(&far[from..]));
        let (own, light) = (pairs(EDGE), load(&light[at..]));
        let side = |others| _mm256_xor_si256(mostly(own, others), _mm256_set1_epi8(-128));
        let even = (_mm256_and_si256(light, _mm256_set1_epi16(255)), side(pairs(0)));
        let odd = (_mm256_srli_epi16::<8>(light), side(pairs(2 * EDGE)));
        let channel = |index: usize, sign: i16| {
            let weights = _mm256_set1_epi16(i16::from_le_bytes(TO_RGB[index]));
            let half = |(light, pairs)| {
                let sum = _mm256_maddubs_epi16(weights, pairs);
                _mm256_add_epi16(light, _mm256_mulhrs_epi16(sum, _mm256_set1_epi16(sign * 256)))
            };
            _mm256_shuffle_epi8(_mm256_packus_epi16(half(even), half(odd)), interleave)
        };
        let (red, green) = (channel(0, 1), channel(1, -1));
        let (blue, alpha) = (channel(2, 1), _mm256_set1_epi8(-1));
        let mut eight = |at: usize, first, second| {
            let (a, b) =
                (_mm256_unpacklo_epi16(first, second), _mm256_unpackhi_epi16(first, second));
            store(&mut out[at..], _mm256_permute2x128_si256::<0x20>(a, b));
            store(&mut out[at + 64..], _mm256_permute2x128_si256::<0x31>(a, b));
        };
        eight(0, _mm256_unpacklo_epi8(red, green), _mm256_unpacklo_epi8(blue, alpha));
        eight(32, _mm256_unpackhi_epi8(red, green), _mm256_unpackhi_epi8(blue, alpha));
    };
    let (blocks, rest) = out.as_chunks_mut::<{ BLOCK * 4 }>();
    let mut last = [0; BLOCK * 4];
    for (index, out) in blocks.iter_mut().chain((!rest.is_empty()).then_some(&mut last)).enumerate()
    {
        block(out, index * BLOCK);
    }
    rest.copy_from_slice(&last[..rest.len()]);
}

#[target_feature(enable = "avx2")]
pub fn mix_two(out: &mut [u8], rows: [&[u8]; 2], weight: u8) {
    portable::mix_two(out, rows, weight);
}

#[target_feature(enable = "avx2")]
pub fn stretch(out: &mut [u8], row: &[u8], taps: &[Taps]) {
    let both = |a: &[u8], b: &[u8]| {
        // SAFETY: each slice is 16 bytes long, and the loads need no alignment.
        unsafe { _mm256_loadu2_m128i(b[..16].as_ptr().cast(), a[..16].as_ptr().cast()) }
    };
    for (out, [a, b]) in out.as_chunks_mut::<16>().0.iter_mut().zip(taps.as_chunks::<2>().0) {
        let pairs =
            _mm256_shuffle_epi8(both(&row[a.start..], &row[b.start..]), both(&a.picks, &b.picks));
        let sums = _mm256_maddubs_epi16(pairs, both(&a.weights, &b.weights));
        let words = _mm256_mulhrs_epi16(sums, _mm256_set1_epi16(1 << (15 - TAP_BITS)));
        let bytes =
            _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
        // SAFETY: the array is 16 bytes long, and the store needs no alignment.
        unsafe { _mm_storeu_si128(out.as_mut_ptr().cast(), bytes) };
    }
}

/// The compiler vectorises this for whichever instructions it may use.
#[target_feature(enable = "avx2")]
pub fn swap_red_and_blue(pixels: &mut [u8]) {
    portable::swap_red_and_blue(pixels);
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
