//! Premultiplied pictures at the size that they are drawn.

use super::cache::Item;
use super::simd::{Kernels, Prefetch};
use cardpress_core::model::geometry::PixelRect;
use std::sync::Arc;

/// Borrowed premultiplied RGBA. `bytes` holds at least `height` rows.
#[derive(Clone, Copy)]
pub(super) struct Pixels<'a> {
    pub bytes: &'a [u8],
    pub width: u32,
    pub height: u32,
    pub stride: usize,
}

impl<'a> Pixels<'a> {
    /// A picture that is one pixel high.
    pub fn row(bytes: &'a [u8]) -> Self {
        Self { bytes, width: bytes.len() as u32 / 4, height: 1, stride: bytes.len() }
    }

    pub fn rows(self) -> impl Iterator<Item = &'a [u8]> {
        let rows = self.bytes.chunks(self.stride).take(self.height as usize);
        rows.map(move |row| &row[..self.width as usize * 4])
    }
}

pub(super) struct Sprite {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
    pub stride: usize,
    pub form: Form,
}

impl Item for Sprite {
    fn bytes(&self) -> usize {
        self.bytes.capacity() + size_of::<Self>()
    }
}

/// A sprite, and the pixels of the target that it goes on.
pub(super) struct PlacedSprite {
    pub sprite: Arc<Sprite>,
    pub rect: PixelRect,
}

/// How a sprite's bytes are laid out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// RGBA, in rows that are padded to whole vectors.
    Translucent,
    /// RGBA.
    Opaque,
    /// Opaque planes, as [`super::photo`] lays them out. It is only drawn wholly inside a target.
    Photo,
}

impl Sprite {
    pub fn blank(width: u32, height: u32, opaque: bool) -> Self {
        let stride = if opaque { width } else { width.next_multiple_of(8) } as usize * 4;
        let form = if opaque { Form::Opaque } else { Form::Translucent };
        Self { bytes: vec![0; stride * height as usize], width, height, stride, form }
    }

    pub fn is_opaque(&self) -> bool {
        self.form != Form::Translucent
    }

    /// Writes a whole row of an opaque sprite as RGBA.
    #[inline]
    pub fn copy_row(&self, kernels: Kernels, y: usize, out: &mut [u8]) {
        // Art belongs to one card, so it must not push the backdrops out of the cache.
        let prefetch = Prefetch { ahead: Prefetch::BYTES, keep: false };
        match self.form {
            Form::Photo => kernels.expand(out, self.photo_row(y)),
            _ => kernels.copy(out, &self.bytes[y * self.stride..][..out.len()], prefetch),
        }
    }

    pub fn pixels(&self) -> Pixels<'_> {
        Pixels { bytes: &self.bytes, width: self.width, height: self.height, stride: self.stride }
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let len = self.width as usize * 4;
        self.bytes.chunks_exact_mut(self.stride).map(move |row| &mut row[..len])
    }
}
