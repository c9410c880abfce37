//! What is embossed in a foil: for each pixel, how much it takes of the second set of bands.

use super::cache::{Key, Shelf};
use super::sprite::Sprite;
use crate::format::layout::Pattern;
use std::convert::Infallible;

/// How many facets, lines and grains lie across a card. Each is even, so that the rows repeat.
const FACETS: f32 = 14.0;
const LINES: f32 = 90.0;
const GRAINS: f32 = 150.0;

/// The pattern's row for each row of a card of this size.
pub(super) fn weights<'a>(
    shelf: &'a mut Shelf<Sprite>,
    pattern: Pattern,
    width: u32,
    height: u32,
) -> impl Fn(i32) -> &'a [u8] {
    let key =
        Key::new(u64::from_le_bytes(*b"patterns")).with(pattern as u64).with_pair(width, height);
    let Ok(sprite) = shelf.get_or_make(key, || Ok::<_, Infallible>(make(pattern, width, height)));
    let sprite = &*sprite;
    move |y| &sprite.bytes[(y as u32 % sprite.height) as usize * sprite.stride..][..sprite.stride]
}

/// One byte a pixel. It is at most half as high as it is wide, and repeats down the card.
fn make(pattern: Pattern, width: u32, height: u32) -> Sprite {
    let rows = if pattern == Pattern::Smooth { 1 } else { width.div_ceil(2) };
    let noise = |x: f32, y: f32, salt: bool| {
        Key::new(salt.into()).with_pair(x as u32, y as u32).get() as u8
    };
    let weight = |x: f32, y: f32| match pattern {
        Pattern::Smooth => 40,
        Pattern::Facets => {
            let (row, across) = (y * FACETS, x * FACETS + FACETS);
            let along = across + row / 2.0;
            noise(along, row, along.fract() + (1.0 - row.fract()) > 1.0)
        }
        // Lines and grains that would be under two pixels apart grow, or they would flicker.
        Pattern::Lines => {
            let count = LINES.min((width / 8 * 2) as f32);
            ((((x + y) * count).fract() * 2.0 - 1.0).abs() * 255.0) as u8
        }
        Pattern::Glitter => {
            let count = GRAINS.min(width as f32 / 1.5);
            let grain = u32::from(noise(x * count + y * count * 0.37, y * count, false));
            (grain * grain / 255) as u8
        }
    };
    let (across, down) = (1.0 / width as f32, 0.5 / rows as f32);
    let rows = rows.min(height);
    let pixels = (0..rows).flat_map(|y| (0..width).map(move |x| (x as f32 + 0.5, y as f32 + 0.5)));
    let mut bytes = Vec::with_capacity((width * rows) as usize);
    bytes.extend(pixels.map(|(x, y)| weight(x * across, y * down)));
    Sprite { bytes, width, height: rows, stride: width as usize, opaque: false }
}
