//! Steps that several kernels share: loading, rearranging and mixing vectors.
//!
//! A vector is two blocks of 16 bytes. Moving bytes between the blocks is slow on most processors,
//! so these steps keep within each block.

use super::instructions::times_share;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x32, u16x16, u32x8};

/// The bytes in a vector.
pub const VECTOR: usize = 32;

/// Loads the first bytes of a slice.
#[inline(always)]
pub fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::from_slice(simd, &bytes[..VECTOR])
}

#[inline(always)]
pub fn store<S: Simd>(bytes: &mut [u8], vector: u8x32<S>) {
    vector.store_slice(&mut bytes[..VECTOR]);
}

/// Fewer bytes than a vector holds, followed by zeros.
#[inline]
pub fn padded(bytes: &[u8]) -> [u8; VECTOR] {
    let mut whole = [0; VECTOR];
    whole[..bytes.len()].copy_from_slice(bytes);
    whole
}

/// Fills `out` from the start of `source`. For a few vectors, this is quicker than a call to `memcpy`.
#[inline(always)]
pub fn copy_short<S: Simd>(simd: S, out: &mut [u8], source: &[u8]) {
    let Some(last) = out.len().checked_sub(VECTOR) else {
        return out.copy_from_slice(&source[..out.len()]);
    };
    for index in 0..out.len().div_ceil(VECTOR) {
        let at = (index * VECTOR).min(last);
        store(&mut out[at..], load(simd, &source[at..]));
    }
}

/// Rearranges each block, so that each of its bytes is the one that had this index.
#[inline(always)]
pub fn rearrange<S: Simd>(vector: u8x32<S>, indexes: [u8; 16]) -> u8x32<S> {
    vector.swizzle_dyn_within_blocks(u8x32::block_splat(indexes.simd_into(vector.simd)))
}

/// Gives each pixel's alpha to all four of its bytes.
#[inline(always)]
pub fn alphas<S: Simd>(pixels: u8x32<S>) -> u8x32<S> {
    rearrange(pixels, [3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15])
}

#[inline(always)]
pub fn are_opaque<S: Simd>(pixels: u8x32<S>) -> bool {
    (pixels.bitcast::<u32x8<S>>() | 0x00ff_ffff).simd_eq(u32::MAX).all_true()
}

/// A vector's bytes as 16-bit numbers, so that they can be multiplied. Of pixels, the even ones are
/// red and blue, and the odd ones are green and alpha.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    pub even: i16x16<S>,
    pub odd: i16x16<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn of(bytes: u8x32<S>) -> Self {
        let pairs: u16x16<S> = bytes.bitcast();
        Self { even: (pairs & 255).bitcast(), odd: (pairs >> 8).bitcast() }
    }

    /// Each number must be from 0 to 255.
    #[inline(always)]
    pub fn to_bytes(self) -> u8x32<S> {
        (self.even | self.odd << 8).bitcast()
    }

    /// Goes a share of the way towards `other`.
    #[inline(always)]
    pub fn towards(self, other: Self, share: i16x16<S>) -> Self {
        Self {
            even: self.even + times_share(other.even - self.even, share),
            odd: self.odd + times_share(other.odd - self.odd, share),
        }
    }
}

/// Turns 255ths into shares. Each is given twice, in the two bytes of its lane.
#[inline(always)]
pub fn shares<S: Simd>(doubled: u8x32<S>) -> i16x16<S> {
    (doubled.bitcast::<u16x16<S>>() >> 1).bitcast()
}

/// Blends premultiplied pixels over others.
#[inline(always)]
pub fn source_over<S: Simd>(over: u8x32<S>, under: u8x32<S>) -> u8x32<S> {
    let (under, clear) = (Wide::of(under), shares(!alphas(over)));
    let shown = Wide { even: times_share(under.even, clear), odd: times_share(under.odd, clear) };
    over.saturating_add(shown.to_bytes())
}

/// Takes lanes from two vectors in turn. In each block, the first result has those of the first
/// half of that block, and the second has the rest.
#[inline(always)]
pub fn interleave_blocks<S: Simd, V: SimdSplit<S>>(a: V, b: V) -> [V; 2] {
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    [
        a_low.zip_low(b_low).combine(a_high.zip_low(b_high)),
        a_low.zip_high(b_low).combine(a_high.zip_high(b_high)),
    ]
}

/// Halves the width of each lane, and clamps what does not fit. Each block of the result has that
/// block of `a`, and then that of `b`.
#[inline(always)]
pub fn narrow_blocks<S: Simd, V, Half>(a: V, b: V) -> Half::Combined
where
    V: SimdSplit<S, Split: SimdNarrow<S, Narrowed = Half>>,
    Half: SimdCombine<S>,
{
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    a_low.saturating_narrow(b_low).combine(a_high.saturating_narrow(b_high))
}

/// Processors clamp numbers to signed bytes. So a byte is worked out less 128, and this adds 128 to
/// it, or takes that away.
#[inline(always)]
pub fn flip_sign<S: Simd>(bytes: u8x32<S>) -> u8x32<S> {
    bytes ^ 128
}
