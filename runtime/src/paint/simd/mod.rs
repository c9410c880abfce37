//! The inner loops. Each is written once, with `fearless_simd`, and is compiled for SSE2, SSE4.2,
//! AVX2, AVX-512, NEON and WebAssembly's `simd128`. The processor's best is chosen at run time.
//!
//! They use only integers, so every processor gives the same bytes. A vector is always 32 bytes,
//! which is eight pixels. All that a kernel calls must be inlined into it, or that is compiled
//! without the kernel's instructions. So loops here have no closures, and helpers are `inline(always)`.

mod blend;
mod expand;
mod instructions;
mod scale;
mod vector;
mod warp;

pub(super) use blend::{BLIT_WIDTH, Blit, Prefetch, Shades};
pub(super) use expand::{BLOCK, EDGE, PhotoRow};
pub(super) use scale::{ColumnTaps, RowPair, Taps, WEIGHT_BITS};
pub(super) use warp::{Places, Walk};

use super::pixel::Pixel;
use super::sprite::Pixels;
use fearless_simd::{Level, dispatch};

/// The loops that this processor runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernels(Level);

impl Kernels {
    /// The loops that every processor of this kind can run.
    pub const PORTABLE: Self = Self(Level::baseline());

    pub fn detect() -> Self {
        Self(Level::new())
    }

    /// Whether the JPEG decoder may choose its own vector instructions too.
    pub fn is_best(self) -> bool {
        std::mem::discriminant(&self.0) == std::mem::discriminant(&Level::new())
    }

    /// Copies `source` to `out`, which is as long.
    pub fn copy(self, out: &mut [u8], source: &[u8], prefetch: Prefetch) {
        dispatch!(self.0, simd => blend::copy(simd, out, source, prefetch));
    }

    /// Paints an opaque colour through strips of masks.
    pub fn blit(
        self,
        out: &mut [u8],
        stride: usize,
        masks: &[[u8; BLIT_WIDTH]],
        blits: &[Blit],
        color: Pixel,
    ) {
        dispatch!(self.0, simd => blend::blit(simd, out, stride, masks, blits, color));
    }

    /// Blends premultiplied pixels over the start of `out`.
    pub fn over(self, out: &mut [u8], stride: usize, source: Pixels<'_>) {
        dispatch!(self.0, simd => blend::over(simd, out, stride, source));
    }

    /// Darkens and brightens premultiplied pixels, mid tones the most. It is quicker for those that
    /// are known to be opaque.
    #[inline]
    pub fn shimmer(self, out: &mut [u8], shades: Shades<'_>, is_opaque: bool) {
        match is_opaque {
            true => dispatch!(self.0, simd => blend::shimmer::<_, true>(simd, out, shades)),
            false => dispatch!(self.0, simd => blend::shimmer::<_, false>(simd, out, shades)),
        }
    }

    pub fn swap_red_and_blue(self, pixels: &mut [u8]) {
        dispatch!(self.0, _ => blend::swap_red_and_blue(pixels));
    }

    /// Blends bilinear samples over a row of premultiplied pixels. The picture has at least two
    /// pixels each way. `places` is working memory, with one for each eight pixels.
    pub fn warp(self, out: &mut [u8], source: Pixels<'_>, walk: Walk, places: &mut [Places]) {
        dispatch!(self.0, simd => warp::row(simd, out, source, walk, places));
    }

    /// Turns a row of a photo into opaque pixels.
    pub fn expand(self, out: &mut [u8], row: PhotoRow<'_>) {
        dispatch!(self.0, simd => expand::row(simd, out, row));
    }

    /// Mixes two rows of bytes, given the weight of the second. They are whole vectors long.
    pub fn mix_two(self, out: &mut [u8], rows: [&[u8]; 2], weight: i16) {
        dispatch!(self.0, simd => scale::mix_two(simd, out, rows, weight));
    }

    /// Scales a row of bytes along its length. `row` goes on for 16 bytes past each start.
    pub fn stretch(self, out: &mut [u8], row: &[u8], taps: &[Taps]) {
        dispatch!(self.0, simd => scale::stretch(simd, out, row, taps));
    }

    /// Writes the weighted sum of rows that are as long as `out`.
    pub fn mix_rows(self, out: &mut [u8], pairs: &[RowPair<'_>]) {
        dispatch!(self.0, simd => scale::mix_rows(simd, out, pairs));
    }

    /// Scales a row of premultiplied pixels along its length. Each eight pixels of `out` are the
    /// sum of `rounds` of the taps.
    pub fn mix_columns(self, out: &mut [u8], row: &[u8], taps: &[ColumnTaps], rounds: usize) {
        dispatch!(self.0, simd => scale::mix_columns(simd, out, row, taps, rounds));
    }
}
