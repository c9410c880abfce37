//! The inner loops, each written twice: portably, and for AVX2.
//!
//! Both use the same integer arithmetic, so they give the same bytes. The `unsafe` here is of two
//! kinds: calling an AVX2 function, which is sound because [`Kernels`] holds `avx2: true` only
//! after detecting it, and vector loads and stores, which go through arrays of the right length.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use super::resample::{Axis, RowPair};
use super::sprite::Pixels;
pub(super) use portable::{divide_by_255, paint};

/// The pixels across one [`Stamp`].
pub(super) const STAMP_WIDTH: usize = 8;

/// A strip of a glyph's mask, to be painted wholly inside the target.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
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
    pub fn stamp(
        self,
        out: &mut [u8],
        stride: usize,
        masks: &[[u8; STAMP_WIDTH]],
        stamps: &[Stamp],
        color: [u8; 4],
    ) {
        dispatch!(self.stamp(out, stride, masks, stamps, color))
    }

    /// Blends premultiplied pixels over the start of `out`.
    pub fn over(self, out: &mut [u8], stride: usize, source: Pixels<'_>) {
        dispatch!(self.over(out, stride, source))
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
