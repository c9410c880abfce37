//! The kernel that lays a turned picture onto a scene.

use super::vector::{VECTOR, Wide, are_opaque, load, padded, rearrange, source_over, store};
use crate::paint::pixel::Pixel;
use crate::paint::sprite::Pixels;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u8x32, u16x16, u32x8, u64x4};

/// A straight way through a picture, across and down, in fixed point.
#[derive(Clone, Copy)]
pub struct Walk {
    pub start: [i32; 2],
    pub step: [i32; 2],
}

impl Walk {
    /// The length of one pixel.
    pub const ONE: i32 = 1 << 16;
}

/// Where eight samples lie.
#[derive(Clone, Copy, Default)]
pub struct Places {
    /// The index of the top left one of the four pixels that each mixes.
    starts: [u32; 8],
    /// How far past that pixel each lies, as a share for each of its pixel's two lanes.
    across: [i16; 16],
    down: [i16; 16],
}

/// A walk, and what keeps it inside its picture.
struct Walker<S: Simd> {
    /// Where the first eight samples lie, across and down.
    first: [i32x8<S>; 2],
    step: [i32; 2],
    /// The furthest that a sample may lie, for its neighbours to be in the picture.
    limits: [i32; 2],
    /// In pixels.
    stride: u32,
}

impl<S: Simd> Walker<S> {
    #[inline(always)]
    fn new(simd: S, Walk { start, step }: Walk, picture: Pixels<'_>) -> Self {
        let counts = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        Self {
            first: [counts * step[0] + start[0], counts * step[1] + start[1]],
            step,
            limits: [picture.width, picture.height].map(|side| (side as i32 - 1) * Walk::ONE - 1),
            stride: picture.stride as u32 / 4,
        }
    }

    /// The places of the eight samples from this one on.
    #[inline(always)]
    fn places(&self, sample: usize) -> Places {
        let (x, y) = (self.along(0, sample), self.along(1, sample));
        let starts = ((y >> 16) * self.stride + (x >> 16)).to_array();
        Places { starts, across: fractions(x).to_array(), down: fractions(y).to_array() }
    }

    #[inline(always)]
    fn along(&self, axis: usize, sample: usize) -> u32x8<S> {
        let places = self.first[axis] + self.step[axis].wrapping_mul(sample as i32);
        places.min(self.limits[axis]).max(0).bitcast()
    }
}

/// A picture's pixels, and the same from one row down.
#[derive(Clone, Copy)]
struct Source<'a> {
    upper: &'a [Pixel],
    lower: &'a [Pixel],
}

#[inline(always)]
pub fn row<S: Simd>(
    simd: S,
    out: &mut [u8],
    picture: Pixels<'_>,
    walk: Walk,
    places: &mut [Places],
) {
    let pixels = picture.bytes.as_chunks().0;
    let lower = &pixels[picture.stride / 4..];
    let source = Source { upper: &pixels[..lower.len()], lower };
    let (walker, len) = (Walker::new(simd, walk, picture), out.len());
    let Some(last) = len.checked_sub(VECTOR) else {
        let blended =
            source_over(sample(simd, source, &walker.places(0)), load(simd, &padded(out)));
        return out.copy_from_slice(&blended.as_slice()[..len]);
    };
    // The last eight pixels may overlap those before, so they are read first and written last.
    let under_end = load(simd, &out[last..]);
    let vectors = out[..len - 1].as_chunks_mut::<VECTOR>().0;
    // All the places are worked out first, or each fetch would wait for its own.
    for (index, places) in places[..vectors.len()].iter_mut().enumerate() {
        *places = walker.places(index * 8);
    }
    for (out, places) in vectors.iter_mut().zip(&*places) {
        let over = sample(simd, source, places);
        let blended = if are_opaque(over) { over } else { source_over(over, load(simd, out)) };
        store(out, blended);
    }
    let end = sample(simd, source, &walker.places(last / 4));
    store(&mut out[last..], source_over(end, under_end));
}

/// Mixes the four pixels round each of eight places.
#[inline(always)]
fn sample<S: Simd>(simd: S, source: Source<'_>, places: &Places) -> u8x32<S> {
    let across = i16x16::load_array(simd, places.across);
    let upper = mix_neighbours(source.upper, &places.starts, across);
    let lower = mix_neighbours(source.lower, &places.starts, across);
    upper.towards(lower, i16x16::load_array(simd, places.down)).to_bytes()
}

#[inline(always)]
fn fractions<S: Simd>(places: u32x8<S>) -> i16x16<S> {
    let twice = rearrange(places.to_bytes(), [0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13]);
    (twice.bitcast::<u16x16<S>>() >> 1).bitcast()
}

/// Mixes the pixel at each start with the one after it.
#[inline(always)]
fn mix_neighbours<S: Simd>(pixels: &[Pixel], starts: &[u32; 8], shares: i16x16<S>) -> Wide<S> {
    // In this order, parting the two pixels of each pair puts the samples back in a row.
    let (a, b) = fetch(shares.simd, pixels, [starts[0], starts[1], starts[4], starts[5]]).split();
    let (c, d) = fetch(shares.simd, pixels, [starts[2], starts[3], starts[6], starts[7]]).split();
    let left = a.unzip_low(c).combine(b.unzip_low(d));
    let right = a.unzip_high(c).combine(b.unzip_high(d));
    Wide::of(left.to_bytes()).towards(Wide::of(right.to_bytes()), shares)
}

/// Two pixels from each of four starts.
#[inline(always)]
fn fetch<S: Simd>(simd: S, pixels: &[Pixel], [a, b, c, d]: [u32; 4]) -> u32x8<S> {
    let pairs = [pair(pixels, a), pair(pixels, b), pair(pixels, c), pair(pixels, d)];
    u64x4::load_array(simd, pairs).bitcast()
}

#[inline(always)]
fn pair(pixels: &[Pixel], start: u32) -> u64 {
    let bytes = pixels[start as usize..start as usize + 2].as_flattened();
    u64::from_ne_bytes(bytes.try_into().unwrap_or_default())
}
