//! The inner loops, each written twice: portably, and for AVX2.
//!
//! Both use the same integer arithmetic, so they give the same bytes. The `unsafe` here is of two
//! kinds: calling an AVX2 function, which is sound because [`Kernels`] holds `avx2: true` only
//! after detecting it, and vector loads and stores, which go through arrays of the right length or
//! through offsets that are clamped.
#![allow(unsafe_code, reason = "vector instructions cannot be called without it")]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use super::photo::{PhotoRow, Taps};
use super::resample::{Axis, RowPair};
use super::sprite::Pixels;
pub(super) use portable::{divide_by_255, over_row, paint};

/// The pixels across one [`Blit`].
pub(super) const BLIT_WIDTH: usize = 8;

/// A strip of a glyph's mask, to be painted wholly inside the target.
#[derive(Clone, Copy)]
pub(super) struct Blit {
    /// The byte at which its top row starts in the target.
    pub at: usize,
    /// Its rows among the masks.
    pub first_row: u32,
    pub rows: u32,
}

/// What a copy asks the processor to fetch while it runs. It never changes the result.
#[derive(Clone, Copy)]
pub(super) struct Prefetch {
    /// How many bytes past the ones being copied.
    pub ahead: usize,
    /// Whether the source is shared by many cards, and so worth room in the processor's caches.
    pub keep: bool,
}

impl Prefetch {
    /// About as much as is copied while a load from main memory is under way.
    pub const BYTES: usize = 4096;
}

/// What a difference in blue and in red adds to red, takes from green and adds to blue, in 128ths.
const TO_RGB: [[u8; 2]; 3] = [[0, 179], [44, 91], [227, 0]];

/// How much even black and white take of a shimmer, where mid grey takes 127 more.
const LEAST_SHINE: u8 = 40;

/// A straight way through a picture, across and down, in fixed point.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub start: [i32; 2],
    pub step: [i32; 2],
}

impl Walk {
    /// One pixel. Sampling uses the top seven bits of a fraction.
    pub const ONE: i32 = 1 << 16;
    /// Half of the least fraction that counts.
    pub const ROUNDING: i32 = 1 << 8;

    /// The furthest that a sample may lie, for its neighbours to be in the picture.
    fn limits(source: &Pixels<'_>) -> [i32; 2] {
        [source.width, source.height].map(|side| (side as i32 - 1) * Self::ONE - 1)
    }
}

/// The loops that this machine runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernels {
    avx2: bool,
}

macro_rules! dispatch {
    ($kernels:ident.$name:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $kernels.avx2 {
            // SAFETY: `avx2` is true only if the processor has it.
            return unsafe { avx2::$name($($argument),*) };
        }
        portable::$name($($argument),*)
    }};
}

impl Kernels {
    pub const PORTABLE: Self = Self { avx2: false };

    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self { avx2: true };
        }
        Self::PORTABLE
    }

    pub fn is_vector(self) -> bool {
        self.avx2
    }

    /// Copies `source` to `out`, which is as long.
    pub fn copy(self, out: &mut [u8], source: &[u8], prefetch: Prefetch) {
        dispatch!(self.copy(out, source, prefetch))
    }

    /// Paints an opaque colour through strips of masks.
    pub fn blit(
        self,
        out: &mut [u8],
        stride: usize,
        masks: &[[u8; BLIT_WIDTH]],
        blits: &[Blit],
        color: [u8; 4],
    ) {
        dispatch!(self.blit(out, stride, masks, blits, color))
    }

    /// Blends premultiplied pixels over the start of `out`.
    pub fn over(self, out: &mut [u8], stride: usize, source: Pixels<'_>) {
        dispatch!(self.over(out, stride, source))
    }

    /// Fills whole vectors with bilinear samples of a picture of at least two pixels each way.
    pub fn sample(self, out: &mut [u8], source: Pixels<'_>, walk: Walk) {
        dispatch!(self.sample(out, source, walk))
    }

    /// Darkens and brightens premultiplied pixels, mid tones the most, by one of two rows of signed
    /// shades. A choice of 128 or more takes the second.
    pub fn shimmer(self, out: &mut [u8], bands: [&[u8]; 2], choices: &[u8]) {
        dispatch!(self.shimmer(out, bands, choices))
    }

    /// Turns a row of a photo into opaque pixels.
    pub fn expand(self, out: &mut [u8], row: PhotoRow<'_>) {
        dispatch!(self.expand(out, row))
    }

    /// Mixes two rows of bytes, given the weight of the second.
    pub fn mix_two(self, out: &mut [u8], rows: [&[u8]; 2], weight: u8) {
        dispatch!(self.mix_two(out, rows, weight))
    }

    /// Scales a row of bytes along its length. `row` goes on for 16 bytes past each start.
    pub fn stretch(self, out: &mut [u8], row: &[u8], taps: &[Taps]) {
        dispatch!(self.stretch(out, row, taps))
    }

    pub fn swap_red_and_blue(self, pixels: &mut [u8]) {
        dispatch!(self.swap_red_and_blue(pixels))
    }

    /// Writes the weighted sum of rows that are as long as `out`.
    pub fn mix_rows(self, out: &mut [u8], pairs: &[RowPair<'_>]) {
        dispatch!(self.mix_rows(out, pairs))
    }

    /// Scales one row along its length.
    pub fn mix_columns(self, out: &mut [u8], row: &[u8], axis: &Axis) {
        dispatch!(self.mix_columns(out, row, axis))
    }
}
