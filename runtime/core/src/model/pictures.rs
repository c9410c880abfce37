//! Which chunks hold a game's frames, symbols and artworks.

use super::geometry::Point;
use super::ids::ChunkId;
use super::string_pool::StringPool;
use std::cmp::Ordering;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pictures {
    /// The frames and the symbols.
    pub regions: Vec<Region>,
    /// The smaller copies of the large ones.
    pub halves: Vec<Region>,
    /// The file names that cards give for their art, sorted.
    pub art_names: StringPool,
    /// The chunk of each of `art_names`.
    pub art_chunks: Vec<ChunkId>,
    /// The crop of each of `art_names`. It is empty in a game that crops none of them.
    pub art_crops: Vec<Crop>,
}

/// How a picture lies in a box that it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    /// The point that comes as near the box's centre as it can, in shares of the picture's width
    /// and height. With `None`, the element that shows the picture says.
    pub focus: Option<Point>,
    /// How many times as large the picture is as it must be to fill the box.
    pub zoom: f32,
}

impl Default for Crop {
    fn default() -> Self {
        Self { focus: None, zoom: 1.0 }
    }
}

impl Crop {
    /// A closer crop than this is better made in a paint program, as the whole picture is baked.
    pub const MAX_ZOOM: f32 = 8.0;

    pub fn is_sound(&self) -> bool {
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        (1.0..=Self::MAX_ZOOM).contains(&self.zoom)
            && self.focus.is_none_or(|focus| is_share(focus.x) && is_share(focus.y))
    }

    /// The same, with an element's focus if it has none of its own.
    #[must_use]
    pub fn or_focus(self, focus: Option<Point>) -> Self {
        Self { focus: self.focus.or(focus), ..self }
    }
}

/// An artwork that a card may name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredArt {
    pub chunk: ChunkId,
    pub crop: Crop,
}

/// A picture on an atlas page of premultiplied RGBA.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// A hash of the picture's own pixels, which caches use as a key.
    pub hash: u64,
    pub page: ChunkId,
    pub page_width: u32,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// The index among [`Pictures::halves`] of the same picture at half the size.
    pub half: Option<u32>,
}

impl Pictures {
    /// A picture, and then each of its smaller copies.
    pub fn levels(&self, region: Region) -> impl Iterator<Item = Region> {
        let area = |region: &Region| u64::from(region.width) * u64::from(region.height);
        std::iter::successors(Some(region), move |level| {
            // A damaged blob could lead round in a circle.
            self.halves.get(level.half? as usize).copied().filter(|half| area(half) < area(level))
        })
    }

    /// Every chunk that it names.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkId> {
        let pages = self.regions.iter().chain(&self.halves).map(|region| region.page);
        pages.chain(self.art_chunks.iter().copied())
    }

    /// The artwork with this file name.
    pub fn artwork(&self, name: &str) -> Option<StoredArt> {
        let (mut low, mut high) = (0, self.art_chunks.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.art_names.get(middle)?.cmp(name) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(self.artwork_at(middle)),
            }
        }
        None
    }

    /// Each artwork and its file name, in the order of the names.
    pub fn artworks(&self) -> impl Iterator<Item = (&str, StoredArt)> {
        let indexes = 0..self.art_chunks.len();
        indexes.filter_map(|index| Some((self.art_names.get(index)?, self.artwork_at(index))))
    }

    fn artwork_at(&self, index: usize) -> StoredArt {
        let crop = self.art_crops.get(index).copied().filter(Crop::is_sound);
        StoredArt { chunk: self.art_chunks[index], crop: crop.unwrap_or_default() }
    }
}
