//! Arithmetic on one pixel, for the places that touch too few to need a kernel.

/// The bytes of one pixel: red, green, blue and alpha.
pub(super) type Pixel = [u8; 4];

/// Rounds to the nearest. It is exact up to 255 × 255.
#[inline]
pub(super) fn divide_by_255(value: u16) -> u8 {
    let value = value + 128;
    ((value + (value >> 8)) >> 8) as u8
}

/// Paints an opaque colour over part of one pixel.
#[inline]
pub(super) fn paint(pixel: &mut Pixel, color: Pixel, coverage: u8) {
    let (kept, covered) = (u16::from(!coverage), u16::from(coverage));
    *pixel = std::array::from_fn(|channel| {
        divide_by_255(u16::from(pixel[channel]) * kept + u16::from(color[channel]) * covered)
    });
}

/// Keeps a share of a premultiplied pixel, out of 255.
#[inline]
pub(super) fn fade(pixel: &mut Pixel, share: u8) {
    *pixel = pixel.map(|value| divide_by_255(u16::from(value) * u16::from(share)));
}

/// A colour at this alpha, whatever alpha it had.
#[inline]
pub(super) fn premultiplied([red, green, blue, _]: Pixel, alpha: u8) -> Pixel {
    let mut pixel = [red, green, blue, 255];
    fade(&mut pixel, alpha);
    pixel
}

/// Turns a premultiplied pixel into a straight one.
pub(super) fn straighten([color @ .., alpha]: &mut Pixel) {
    if let alpha @ 1..255 = u16::from(*alpha) {
        *color = color.map(|value| ((u16::from(value) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}

#[inline]
pub(super) fn is_opaque(pixels: &[Pixel]) -> bool {
    pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
}
