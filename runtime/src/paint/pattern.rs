//! What is embossed in a foil: for each pixel, which set of bands it shows.

use super::key::Key;
use cardpress_core::model::layout::Pattern;

/// More than the sizes of foil that one scene shows, through a zoom.
const MAX_KEPT: usize = 24;
/// How many facets, lines and grains lie across a card. Each is even, so that the rows repeat.
const FACETS: f32 = 14.0;
const LINES: f32 = 90.0;
const GRAINS: f32 = 150.0;

/// The patterns that were made last.
#[derive(Default)]
pub(super) struct Patterns(Vec<Tile>);

/// One byte a pixel. It is at most half as high as it is wide, and repeats down the card.
pub(super) struct Tile {
    pattern: Pattern,
    width: u32,
    rows: u32,
    bytes: Vec<u8>,
}

impl Patterns {
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|tile| tile.bytes.capacity()).sum()
    }

    pub fn get(&mut self, pattern: Pattern, width: u32) -> &Tile {
        let known = self.0.iter().position(|tile| tile.pattern == pattern && tile.width == width);
        if known.is_none() {
            self.0.truncate(MAX_KEPT - 1);
            self.0.insert(0, make(pattern, width));
        }
        &self.0[known.unwrap_or(0)]
    }
}

impl Tile {
    /// The rows of a card from this one down, without end.
    pub fn rows_from(&self, y: i32) -> impl Iterator<Item = &[u8]> {
        let mut start = (y.rem_euclid(self.rows as i32) as u32 * self.width) as usize;
        std::iter::repeat_with(move || {
            let row = &self.bytes[start..][..self.width as usize];
            start = if start + row.len() < self.bytes.len() { start + row.len() } else { 0 };
            row
        })
    }
}

fn make(pattern: Pattern, width: u32) -> Tile {
    let rows = if pattern == Pattern::Smooth { 1 } else { width.div_ceil(2) };
    let noise = |x: f32, y: f32, salt: bool| {
        Key::new(salt.into()).with_pair(x as u32, y as u32).get() as u8
    };
    let weight = |x: f32, y: f32| match pattern {
        Pattern::Smooth => 0,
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
    let pixels = (0..rows).flat_map(|y| (0..width).map(move |x| (x as f32 + 0.5, y as f32 + 0.5)));
    let mut bytes = Vec::with_capacity((width * rows) as usize);
    bytes.extend(pixels.map(|(x, y)| weight(x * across, y * down)));
    Tile { pattern, width, rows, bytes }
}
