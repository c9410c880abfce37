//! The kernel that turns a photo's planes into RGBA.

use super::instructions::{average, prefetch, times_share};
use super::vector::{
    VECTOR, Wide, copy_short, flip_sign, interleave_blocks, load, narrow_blocks, rearrange, store,
};
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x32, u16x16};

/// The pixels that are turned into RGBA at once. A photo's rows are padded to a multiple of it.
pub const BLOCK: usize = VECTOR;
/// A row of colour repeats its last pair of bytes, so that each pair has one after it.
pub const EDGE: usize = 2;
/// Planes are fetched this many bytes before they are needed, which is a few rows.
const AHEAD: usize = 2048;

// These say what JPEG's differences in red and in blue do to each channel, in 128ths.
const RED_ADDS_RED: i16 = 179;
const RED_TAKES_GREEN: i16 = 91;
const BLUE_TAKES_GREEN: i16 = 44;
const BLUE_ADDS_BLUE: i16 = 227;

/// One row of a photo. The even pixels of its even rows have differences in blue and in red, and
/// each other pixel lies half way between two of those.
#[derive(Clone, Copy)]
pub struct PhotoRow<'a> {
    pub light: &'a [u8],
    /// The differences of the row above and of the row below. In an even row, both are its own.
    pub above: &'a [u8],
    pub below: &'a [u8],
}

/// The channels of every other pixel, each less 128, and not yet clamped.
struct Colors<S: Simd> {
    red: i16x16<S>,
    green: i16x16<S>,
    blue: i16x16<S>,
}

#[inline(always)]
pub fn row<S: Simd>(simd: S, out: &mut [u8], PhotoRow { light, above, below }: PhotoRow<'_>) {
    let pairs =
        above.as_chunks().0.iter().zip(below.as_chunks().0).zip(below[EDGE..].as_chunks().0);
    let mut sources = light.as_chunks().0.iter().zip(pairs);
    let (blocks, rest) = out.as_chunks_mut();
    for (out, (light, ((above, below), next))) in blocks.iter_mut().zip(&mut sources) {
        block(simd, out, light, [above, below, next]);
    }
    if let Some((light, ((above, below), next))) = sources.next() {
        let mut last = [0; BLOCK * 4];
        block(simd, &mut last, light, [above, below, next]);
        copy_short(simd, rest, &last);
    }
}

/// The `next` differences are those below, from one pair further on.
#[inline(always)]
fn block<S: Simd>(
    simd: S,
    out: &mut [u8; BLOCK * 4],
    light: &[u8; BLOCK],
    [above, below, next]: [&[u8; BLOCK]; 3],
) {
    prefetch(simd, light.as_ptr().wrapping_add(AHEAD), true);
    prefetch(simd, below.as_ptr().wrapping_add(AHEAD), true);
    let (light, above) = (Wide::of(load(simd, light)), load(simd, above));
    let even = colors(light.even - 128, average(above, load(simd, below)));
    let odd = colors(light.odd - 128, average(above, load(simd, next)));

    let red_green = interleave_blocks(in_turn(even.red, odd.red), in_turn(even.green, odd.green));
    let blue_alpha = interleave_blocks(in_turn(even.blue, odd.blue), u8x32::splat(simd, 255));
    store_pixels(out, red_green[0], blue_alpha[0]);
    store_pixels(&mut out[VECTOR..], red_green[1], blue_alpha[1]);
}

#[inline(always)]
fn colors<S: Simd>(light: i16x16<S>, differences: u8x32<S>) -> Colors<S> {
    // In the high byte of its lane, a signed difference is a share in 128ths.
    let pairs: i16x16<S> = flip_sign(differences).bitcast();
    let (blue, red) = (pairs << 8, pairs & !255);
    let simd = light.simd;
    Colors {
        red: light + times_share(i16x16::splat(simd, RED_ADDS_RED), red),
        green: light
            - times_share(i16x16::splat(simd, RED_TAKES_GREEN), red)
            - times_share(i16x16::splat(simd, BLUE_TAKES_GREEN), blue),
        blue: light + times_share(i16x16::splat(simd, BLUE_ADDS_BLUE), blue),
    }
}

/// Clamps one channel of the even and the odd pixels to bytes, and puts them in order.
#[inline(always)]
fn in_turn<S: Simd>(even: i16x16<S>, odd: i16x16<S>) -> u8x32<S> {
    let apart = flip_sign(narrow_blocks(even, odd).to_bytes());
    rearrange(apart, [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15])
}

/// Stores eight pixels from each block. Those of the second lie 16 pixels after those of the first.
#[inline(always)]
fn store_pixels<S: Simd>(out: &mut [u8], red_green: u8x32<S>, blue_alpha: u8x32<S>) {
    let (first, second) =
        red_green.bitcast::<u16x16<S>>().interleave(blue_alpha.bitcast::<u16x16<S>>());
    store(out, first.to_bytes());
    store(&mut out[2 * VECTOR..], second.to_bytes());
}
