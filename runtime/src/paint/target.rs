//! The memory that a card is drawn into.

use super::pixel::{is_opaque, paint, straighten};
use super::simd::Kernels;
use super::sprite::{Form, Pixels, Sprite};
use cardpress_core::error::Error;
use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::{MAX_SIDE, PixelRect};

/// How a pixel's colour relates to its alpha. A card is opaque but for its rounded corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alpha {
    /// As in a PNG file.
    #[default]
    Straight,
    /// Colour is already multiplied by alpha.
    Premultiplied,
}

/// The order of a pixel's four bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channels {
    /// Red first.
    #[default]
    Rgba,
    /// Blue first, as most windows want: a little-endian `u32` is `0xAARRGGBB`.
    Bgra,
}

/// The order of a picture's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    /// The top row is first.
    #[default]
    TopDown,
    /// The bottom row is first, as in OpenGL and Unity.
    BottomUp,
}

/// Your own memory, four bytes a pixel: RGBA with straight alpha, top row first, unless you say.
pub struct Target<'a> {
    pub(super) pixels: &'a mut [u8],
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) stride: usize,
    pub(super) alpha: Alpha,
    pub(super) channels: Channels,
    pub(super) order: Rows,
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if (1..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height) {
        return Ok(());
    }
    let why = format!("cannot draw {width}×{height} pixels: each side must be 1 to {MAX_SIDE}");
    Err(Error::BadTarget(why))
}

impl<'a> Target<'a> {
    /// Rows that lie end to end.
    pub fn new(pixels: &'a mut [u8], width: u32, height: u32) -> Result<Self, Error> {
        Self::with_stride(pixels, width, height, (width as usize).saturating_mul(4))
    }

    /// Rows that start `stride` bytes apart, such as part of a larger texture.
    /// The bytes between rows are left alone, and the last row needs none after it.
    pub fn with_stride(
        pixels: &'a mut [u8],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let row = width as usize * 4;
        if stride < row {
            let why = format!("a stride of {stride} bytes is less than a row of {width} pixels");
            return Err(Error::BadTarget(why));
        }
        let (needed, given) =
            (stride.saturating_mul(height as usize - 1).saturating_add(row), pixels.len());
        let pixels = pixels.get_mut(..needed).ok_or_else(|| {
            Error::BadTarget(format!("{width}×{height} pixels need {needed} bytes, not {given}"))
        })?;
        let (alpha, channels, order) = Default::default();
        Ok(Self { pixels, width, height, stride, alpha, channels, order })
    }

    /// Chooses the kind of alpha to write. The default is straight.
    #[must_use]
    pub fn alpha(self, alpha: Alpha) -> Self {
        Self { alpha, ..self }
    }

    /// Chooses the order of a pixel's bytes. The default is RGBA.
    #[must_use]
    pub fn channels(self, channels: Channels) -> Self {
        Self { channels, ..self }
    }

    /// Chooses the order of the rows. The default is top down.
    #[must_use]
    pub fn row_order(self, order: Rows) -> Self {
        Self { order, ..self }
    }

    /// Turns what was drawn as RGBA from the top down into what the caller asked for.
    pub(super) fn rearrange(&mut self, kernels: Kernels) {
        if self.channels == Channels::Bgra {
            self.rows(self.area()).for_each(|row| kernels.swap_red_and_blue(row));
        }
        if self.order == Rows::BottomUp {
            let (len, mut rows) = (self.width as usize * 4, self.pixels.chunks_mut(self.stride));
            while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
                top[..len].swap_with_slice(&mut bottom[..len]);
            }
        }
    }

    /// The part of the target that lies in `rect`, which is inside it.
    pub(super) fn crop(&self, rect: PixelRect) -> Pixels<'_> {
        let bytes = &self.pixels[self.offset(rect.x, rect.y)..];
        Pixels { bytes, width: rect.width, height: rect.height, stride: self.stride }
    }

    pub(super) fn area(&self) -> PixelRect {
        PixelRect::sized(self.width, self.height)
    }

    /// Whether a rectangle lies wholly inside the target.
    #[inline]
    pub(super) fn holds(&self, rect: PixelRect) -> bool {
        rect.x >= 0
            && rect.y >= 0
            && rect.right() <= self.width as i32
            && rect.bottom() <= self.height as i32
    }

    /// Where a pixel inside the target starts.
    pub(super) fn offset(&self, x: i32, y: i32) -> usize {
        y as usize * self.stride + x as usize * 4
    }

    /// The rows of the part of `rect` that is inside the target.
    pub(super) fn rows(&mut self, rect: PixelRect) -> impl Iterator<Item = &mut [u8]> {
        let rect = rect.intersect(self.area()).unwrap_or_default();
        let start = self.offset(rect.x, rect.y);
        let rows = self.pixels[start..].chunks_mut(self.stride).take(rect.height as usize);
        rows.map(move |row| &mut row[..rect.width as usize * 4])
    }

    /// Blends a sprite with its corner at `x`, `y`.
    pub(super) fn blit(&mut self, kernels: Kernels, sprite: &Sprite, x: i32, y: i32) {
        let (source, Sprite { width, height, .. }) = (sprite.pixels(), sprite);
        match sprite.form {
            // Whole vectors are faster than a ragged end, and the padding is transparent.
            Form::Translucent => {
                self.blend(kernels, Pixels { width: source.stride as u32 / 4, ..source }, x, y);
            }
            Form::Opaque => {
                if let Some((shown, source)) = self.clip(source, x, y) {
                    let rows = self.rows(shown).zip(source.rows());
                    rows.for_each(|(to, from)| to.copy_from_slice(from));
                }
            }
            Form::Photo => {
                let rows = self.rows(PixelRect { x, y, width: *width, height: *height });
                rows.enumerate().for_each(|(y, out)| sprite.copy_row(kernels, y, out));
            }
        }
    }

    /// Blends premultiplied pixels with their corner at `x`, `y`.
    pub(super) fn blend(&mut self, kernels: Kernels, source: Pixels<'_>, x: i32, y: i32) {
        if let Some((shown, source)) = self.clip(source, x, y) {
            let start = self.offset(shown.x, shown.y);
            kernels.over(&mut self.pixels[start..], self.stride, source);
        }
    }

    /// The part of the target that a picture at `x`, `y` covers, and the picture's pixels there.
    fn clip<'p>(&self, source: Pixels<'p>, x: i32, y: i32) -> Option<(PixelRect, Pixels<'p>)> {
        let rect = PixelRect { x, y, width: source.width, height: source.height };
        let shown = rect.intersect(self.area())?;
        let start = (shown.y - y) as usize * source.stride + (shown.x - x) as usize * 4;
        let bytes = &source.bytes[start..];
        Some((shown, Pixels { bytes, width: shown.width, height: shown.height, ..source }))
    }

    pub(super) fn fill(&mut self, rect: PixelRect, color: Color) {
        let (solid, alpha) = (color.with_alpha(255).to_bytes(), color.alpha);
        for row in self.rows(rect) {
            let pixels = row.as_chunks_mut().0;
            if alpha == 255 {
                pixels.fill(solid);
            } else {
                pixels.iter_mut().for_each(|pixel| paint(pixel, solid, alpha));
            }
        }
    }

    /// Turns premultiplied pixels into straight ones.
    pub(super) fn straighten(&mut self, rect: PixelRect) {
        for block in self.rows(rect).flat_map(|row| row.as_chunks_mut::<4>().0.chunks_mut(32)) {
            if !is_opaque(block) {
                block.iter_mut().for_each(straighten);
            }
        }
    }
}

impl std::fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Target({}×{}, stride {})", self.width, self.height, self.stride)
    }
}

/// A drawn card: RGBA with straight alpha, rows end to end, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(super) pixels: Vec<u8>,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Image {
    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The bytes.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Takes the bytes.
    pub fn into_pixels(self) -> Vec<u8> {
        self.pixels
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}×{})", self.width, self.height)
    }
}
