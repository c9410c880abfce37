//! Kernels that put pixels on a card: copying, painting glyphs, blending and foil.

use super::instructions::{prefetch, times_share};
use super::vector::{
    VECTOR, Wide, alphas, flip_sign, interleave_blocks, load, narrow_blocks, padded, shares,
    source_over, store,
};
use crate::paint::pixel::Pixel;
use crate::paint::sprite::Pixels;
use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, u8x32, u32x8, u64x4};

/// The pixels across one [`Blit`].
pub const BLIT_WIDTH: usize = 8;
/// The bytes that a processor fetches from memory at once.
const CACHE_LINE: usize = 64;
/// How much even black and white take of a shimmer, where mid grey takes 127 more.
const LEAST_SHINE: u8 = 40;

/// A strip of a glyph's mask, to be painted wholly inside the target.
#[derive(Clone, Copy)]
pub struct Blit {
    /// The byte at which its top row starts in the target.
    pub at: usize,
    /// Its rows among the masks.
    pub first_row: u32,
    pub rows: u32,
}

/// What a copy asks the processor to fetch while it runs. It never changes the result.
#[derive(Clone, Copy)]
pub struct Prefetch {
    /// How many bytes past the ones being copied.
    pub ahead: usize,
    /// Whether the source is shared by many cards, and so worth room in the processor's caches.
    pub keep: bool,
}

impl Prefetch {
    /// About as much as is copied while a load from main memory is under way.
    pub const BYTES: usize = 4096;
}

/// Two rows of signed shades, and a choice for each pixel. One of 128 or more takes the second.
#[derive(Clone, Copy)]
pub struct Shades<'a> {
    pub first: &'a [u8],
    pub second: &'a [u8],
    pub choices: &'a [u8],
}

/// A card is copied as hundreds of short runs from two sources. `memcpy` waits for memory at the
/// start of each, where this has asked for the bytes during the runs before.
#[inline(always)]
pub fn copy<S: Simd>(simd: S, out: &mut [u8], source: &[u8], wanted: Prefetch) {
    // WebAssembly cannot ask ahead, and its own copy uses wider vectors than its code can.
    if cfg!(target_arch = "wasm32") || out.len() < 2 * CACHE_LINE {
        return out.copy_from_slice(source);
    }
    // It stores whole cache lines. The first and the last overlap those, and cover the ragged ends.
    let (head, tail) = (out.as_ptr().addr().wrapping_neg() % CACHE_LINE, out.len() - CACHE_LINE);
    copy_line(simd, out, source, wanted);
    let lines = out[head..].as_chunks_mut::<CACHE_LINE>().0.iter_mut();
    for (out, source) in lines.zip(source[head..].as_chunks::<CACHE_LINE>().0) {
        copy_line(simd, out, source, wanted);
    }
    copy_line(simd, &mut out[tail..], &source[tail..], wanted);
}

#[inline(always)]
fn copy_line<S: Simd>(simd: S, out: &mut [u8], source: &[u8], wanted: Prefetch) {
    prefetch(simd, source.as_ptr().wrapping_add(wanted.ahead), wanted.keep);
    out[..CACHE_LINE].copy_from_slice(&source[..CACHE_LINE]);
}

/// Gives each of eight bytes to all four bytes of its pixel.
#[inline(always)]
fn spread<S: Simd>(simd: S, bytes: [u8; 8]) -> u8x32<S> {
    const OWNERS: [u8; VECTOR] = [
        0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, //
        4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7,
    ];
    u64x4::splat(simd, u64::from_ne_bytes(bytes)).to_bytes().swizzle_dyn_within_blocks(OWNERS)
}

#[inline(always)]
pub fn blit<S: Simd>(
    simd: S,
    out: &mut [u8],
    stride: usize,
    masks: &[[u8; BLIT_WIDTH]],
    blits: &[Blit],
    color: Pixel,
) {
    let color = Wide::of(u32x8::splat(simd, u32::from_ne_bytes(color)).to_bytes());
    for blit in blits {
        let mut at = blit.at;
        for &mask in &masks[blit.first_row as usize..][..blit.rows as usize] {
            let bytes = &mut out[at..at + VECTOR];
            let painted = Wide::of(load(simd, bytes)).towards(color, shares(spread(simd, mask)));
            store(bytes, painted.to_bytes());
            at += stride;
        }
    }
}

#[inline(always)]
pub fn over<S: Simd>(simd: S, out: &mut [u8], stride: usize, source: Pixels<'_>) {
    for (out, row) in out.chunks_mut(stride).zip(source.rows()) {
        let out = &mut out[..row.len()];
        let Some(last) = row.len().checked_sub(VECTOR) else {
            let blended = source_over(load(simd, &padded(row)), load(simd, &padded(out)));
            out.copy_from_slice(&blended.as_slice()[..row.len()]);
            continue;
        };
        // The last eight pixels may overlap those before, so they are read first and written last.
        let end = source_over(load(simd, &row[last..]), load(simd, &out[last..]));
        let vectors = out[..row.len() - 1].as_chunks_mut::<VECTOR>().0.iter_mut();
        for (out, row) in vectors.zip(row.as_chunks::<VECTOR>().0) {
            let blended = source_over(load(simd, row), load(simd, out));
            store(out, blended);
        }
        store(&mut out[last..], end);
    }
}

#[inline(always)]
pub fn shimmer<S: Simd, const IS_OPAQUE: bool>(simd: S, out: &mut [u8], shades: Shades<'_>) {
    let (Shades { first, second, choices }, len) = (shades, out.len());
    let Some(last) = len.checked_sub(VECTOR) else {
        let choices = padded(&choices[..len / 4]);
        let shades = choose(simd, &padded(&first[..len]), &padded(&second[..len]), &choices);
        let shiny = shine::<S, IS_OPAQUE>(load(simd, &padded(out)), shades);
        return out.copy_from_slice(&shiny.as_slice()[..len]);
    };
    // The last eight pixels may overlap those before, so they are read first and written last.
    let shades = choose(simd, &first[last..], &second[last..], &choices[last / 4..]);
    let end = shine::<S, IS_OPAQUE>(load(simd, &out[last..]), shades);
    let bands = first.as_chunks::<VECTOR>().0.iter().zip(second.as_chunks::<VECTOR>().0);
    let vectors = out[..len - 1].as_chunks_mut::<VECTOR>().0.iter_mut().zip(bands);
    for ((out, (first, second)), choices) in vectors.zip(choices.as_chunks::<8>().0) {
        let shiny = shine::<S, IS_OPAQUE>(load(simd, out), choose(simd, first, second, choices));
        store(out, shiny);
    }
    store(&mut out[last..], end);
}

/// The shades of eight pixels, each from the band that is chosen for it.
#[inline(always)]
fn choose<S: Simd>(simd: S, first: &[u8], second: &[u8], choices: &[u8]) -> u8x32<S> {
    let choices: i8x32<S> = spread(simd, choices[..8].try_into().unwrap_or_default()).bitcast();
    choices.simd_lt(0).select(load(simd, second), load(simd, first))
}

#[inline(always)]
fn shine<S: Simd, const IS_OPAQUE: bool>(pixels: u8x32<S>, shades: u8x32<S>) -> u8x32<S> {
    if IS_OPAQUE {
        return shade(pixels, pixels.min(!pixels) + LEAST_SHINE, shades);
    }
    let alphas = alphas(pixels);
    let room = pixels.min(alphas.saturating_sub(pixels)) + alphas.min(LEAST_SHINE);
    shade(pixels, room, shades).min(alphas)
}

/// Takes from each byte a share of its room. The shades are signed, and in 128ths.
#[inline(always)]
fn shade<S: Simd>(pixels: u8x32<S>, room: u8x32<S>, shades: u8x32<S>) -> u8x32<S> {
    let zero = u8x32::splat(pixels.simd, 0);
    let (room, shares) = (interleave_blocks(room, zero), interleave_blocks(zero, shades));
    let low: i16x16<S> = times_share(room[0].bitcast(), shares[0].bitcast());
    let high: i16x16<S> = times_share(room[1].bitcast(), shares[1].bitcast());
    let signed: i8x32<S> = flip_sign(pixels).bitcast();
    flip_sign(signed.saturating_sub(narrow_blocks(low, high)).to_bytes())
}

/// The compiler vectorises this for whichever instructions it may use.
#[inline(always)]
pub fn swap_red_and_blue(pixels: &mut [u8]) {
    for pixel in pixels.as_chunks_mut::<4>().0 {
        let word = u32::from_le_bytes(*pixel);
        *pixel = (word & 0xff00_ff00 | (word & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
    }
}
