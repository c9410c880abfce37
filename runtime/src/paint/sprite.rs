//! Premultiplied pictures at the size that they are drawn.

use super::cache::Weigh;
use super::resample::{Filter, resample};
use super::simd::{Kernels, Prefetch};
use cardpress_core::error::{self, Error};
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::PixelRect;
use cardpress_core::model::pictures::Region;

/// The bytes of one pixel: red, green, blue and alpha.
pub(super) type Pixel = [u8; 4];

/// Borrowed premultiplied RGBA. `bytes` holds at least `height` rows.
#[derive(Clone, Copy)]
pub(super) struct Pixels<'a> {
    pub bytes: &'a [u8],
    pub width: u32,
    pub height: u32,
    pub stride: usize,
}

impl<'a> Pixels<'a> {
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

impl Weigh for Sprite {
    fn bytes(&self) -> usize {
        self.bytes.capacity() + size_of::<Self>()
    }
}

/// A sprite, and the pixels of the target that it goes on.
#[derive(Clone, Copy)]
pub(super) struct PlacedSprite<'a> {
    pub sprite: &'a Sprite,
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

    /// A frame or a symbol, scaled straight from its atlas page, and tinted.
    pub fn from_atlas(
        kernels: Kernels,
        page: &[u8],
        region: &Region,
        tint: &[Color],
        size: PixelRect,
    ) -> Result<Self, Error> {
        let source = crop(page, region).ok_or_else(|| error::damaged("an atlas"))?;
        let mut sprite = Self::blank(size.width, size.height, false);
        resample(kernels, source, Filter::Area, &mut sprite);
        if !tint.is_empty() {
            sprite.tint(tint);
        }
        Ok(sprite)
    }

    /// Maps grey to a ramp. One colour is a ramp from black, so it multiplies.
    fn tint(&mut self, stops: &[Color]) {
        let table = match stops {
            &[only] => ramp::<256>(&[Color::BLACK.with_alpha(only.alpha), only]),
            _ => ramp(stops),
        };
        for pixel in self.bytes.as_chunks_mut::<4>().0 {
            let [red, green, blue, alpha] = pixel.map(u32::from);
            let grey = (red * 54 + green * 183 + blue * 19 + 128) >> 8;
            let grey = if alpha == 255 {
                grey
            } else {
                ((grey * 255 + alpha / 2) / alpha.max(1)).min(255)
            };
            let [red, green, blue, opacity] = table[grey as usize];
            let alpha = super::simd::divide_by_255(alpha as u16 * u16::from(opacity));
            *pixel = [0; 4];
            super::simd::paint(pixel, [red, green, blue, 255], alpha);
        }
    }
}

/// Spreads colours evenly over a table. There must be at least one.
pub(super) fn ramp<const N: usize>(stops: &[Color]) -> [Pixel; N] {
    std::array::from_fn(|index| {
        let position = index * (stops.len() - 1);
        let (stop, part) = (position / (N - 1), position % (N - 1));
        let (low, high) = (stops[stop], stops[(stop + 1).min(stops.len() - 1)]);
        let (low, high) = (low.to_bytes(), high.to_bytes());
        std::array::from_fn(|channel| {
            let sum =
                usize::from(low[channel]) * (N - 1 - part) + usize::from(high[channel]) * part;
            ((sum + N / 2) / (N - 1)) as u8
        })
    })
}

fn crop<'a>(page: &'a [u8], region: &Region) -> Option<Pixels<'a>> {
    let Region { page_width, x, y, width, height, .. } = *region;
    let stride = (page_width as usize).checked_mul(4)?;
    let rows = (y as usize).checked_add(height as usize)?;
    let inside = x.checked_add(width)? <= page_width && rows.checked_mul(stride)? <= page.len();
    let start = || y as usize * stride + x as usize * 4;
    (inside && width > 0 && height > 0).then(|| Pixels {
        bytes: &page[start()..],
        width,
        height,
        stride,
    })
}
