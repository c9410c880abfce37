//! The keys of cached items.
//!
//! A key is a hash of content, and never a place in a blob. So one cache serves many databases,
//! keeps what a reload left alone, and can never show a stale pixel.

use cardpress_core::model::color::Color;
use cardpress_core::model::geometry::PixelRect;
use std::hash::Hasher;

/// A hash of all that decides an item's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(u64);

impl Key {
    pub fn new(content: u64) -> Self {
        Self(content).with(0)
    }

    /// Mixes in a number, with the finaliser of SplitMix64.
    pub fn with(self, number: u64) -> Self {
        let mut x = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ number;
        x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(x ^ x >> 31)
    }

    pub fn with_pair(self, a: u32, b: u32) -> Self {
        self.with(u64::from(a) << 32 | u64::from(b))
    }

    pub fn with_floats(self, a: f32, b: f32) -> Self {
        self.with_pair(a.to_bits(), b.to_bits())
    }

    pub fn with_rect(self, rect: PixelRect) -> Self {
        self.with_pair(rect.x as u32, rect.y as u32).with_pair(rect.width, rect.height)
    }

    pub fn with_colors(self, colors: &[Color]) -> Self {
        colors.iter().fold(self, |key, color| key.with(u32::from_le_bytes(color.to_bytes()).into()))
    }

    pub fn get(self) -> u64 {
        self.0
    }
}

/// Keys are already well mixed.
#[derive(Default)]
pub(super) struct Identity(u64);

impl Hasher for Identity {
    fn write(&mut self, bytes: &[u8]) {
        self.0 ^= cardpress_core::hash(bytes);
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = number;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
