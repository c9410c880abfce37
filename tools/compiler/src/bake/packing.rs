//! Sharing small bitmaps out among pages, packing them there, and copying their pixels.

use super::page::PagePixels;
use cardpress_core::format::deflated::PageSize;
use cardpress_core::hash;
use cardpress_core::model::ids::ChunkId;
use cardpress_core::model::pictures::Region;
use std::ops::Range;
use texture_packer::texture::{Pixel, Texture};
use texture_packer::{TexturePacker, TexturePackerConfig};

/// A page has about this many pixels. A game unpacks all of a page to draw any of it.
pub(super) const PAGE_PIXELS: u64 = 128 * 128;

/// A bitmap that is to go on a page.
#[derive(Clone, Copy, Default)]
pub(super) struct Tile<'a> {
    pub size: [u32; 2],
    pub pixels: &'a [u8],
    /// How many clear rows go above it.
    pub top: u32,
}

impl Tile<'_> {
    /// A hash of its pixels and its shape.
    pub fn hash(&self) -> u64 {
        hash(self.pixels) ^ u64::from(self.size[0])
    }

    /// Its region, once it lies on a page.
    pub fn region(&self, page: ChunkId, page_width: u32, [x, y]: [u32; 2]) -> Region {
        let ([width, height], hash) = (self.size, self.hash());
        Region { hash, page, page_width, x, y, width, height, half: None }
    }
}

pub(super) struct FilledPage {
    pub page: PagePixels,
    /// The corner of each tile's pixels, in the order given.
    pub corners: Vec<[u32; 2]>,
}

/// Splits tiles into a run for each page. Each tile has a hash that names it, and that decides
/// whether a page ends with it. So one more tile changes one page, and a patch keeps the others.
pub(super) fn split_into_pages(tiles: &[Tile<'_>], hashes: &[u64]) -> Vec<Range<usize>> {
    let (mut pages, mut start, mut held) = (Vec::new(), 0, 0);
    for (index, (tile, hash)) in tiles.iter().zip(hashes).enumerate() {
        let area = u64::from(tile.size[0]) * u64::from(tile.size[1]);
        held += area;
        if hash % PAGE_PIXELS < area || held >= 2 * PAGE_PIXELS || index + 1 == tiles.len() {
            pages.push(start..index + 1);
            (start, held) = (index + 1, 0);
        }
    }
    pages
}

/// Packs tiles of `depth` bytes a pixel, tallest first, on a page that is about square. Each takes
/// whole squares of a grid whose lines are `grid` pixels apart.
pub(super) fn fill_page(tiles: &[Tile<'_>], depth: u32, grid: u32) -> FilledPage {
    let room = |Tile { size: [width, height], top, .. }: &Tile<'_>| {
        [*width, top + height].map(|side| side.next_multiple_of(grid))
    };
    let rooms = Vec::from_iter(tiles.iter().map(room));
    let area: u64 =
        rooms.iter().map(|[width, height]| u64::from(*width) * u64::from(*height)).sum();
    let widest = rooms.iter().map(|[width, _]| *width).max().unwrap_or(0);
    let width = (area.isqrt() as u32).max(widest).max(1).next_multiple_of(grid);
    let mut packer = TexturePacker::new_skyline(TexturePackerConfig {
        max_width: width,
        max_height: rooms.iter().map(|[_, height]| height).sum::<u32>() + 1,
        allow_rotation: false,
        trim: false,
        // The runtime never samples outside a rectangle.
        texture_padding: 0,
        ..TexturePackerConfig::default()
    });
    let mut order: Vec<_> = (0..tiles.len()).filter(|&at| !tiles[at].pixels.is_empty()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse((rooms[at][1], rooms[at][0])));
    let (mut corners, mut pixels) = (vec![[0; 2]; tiles.len()], Vec::new());
    let stride = (width * depth) as usize;
    for at in order {
        let tile = tiles[at];
        // The page is as high as all of them in a column, so there is always room.
        let frame = packer.pack_own(at, Outline(rooms[at])).ok().and(packer.get_frame(&at));
        let [x, y] = frame.map(|frame| [frame.frame.x, frame.frame.y]).expect("room on the page");
        corners[at] = [x, y + tile.top];
        pixels.resize(pixels.len().max((y + rooms[at][1]) as usize * stride), 0);
        let start = (y + tile.top) as usize * stride + (x * depth) as usize;
        let rows = tile.pixels.chunks_exact((tile.size[0] * depth) as usize);
        for (target, row) in pixels[start..].chunks_mut(stride).zip(rows) {
            target[..row.len()].copy_from_slice(row);
        }
    }
    let size = PageSize { width, height: (pixels.len() / stride) as u32, depth };
    FilledPage { page: PagePixels { size, pixels }, corners }
}

/// A size with no pixels. The packer's own way to copy pixels is quadratic.
#[derive(Clone)]
struct Outline([u32; 2]);

impl Texture for Outline {
    type Pixel = Self;

    fn width(&self) -> u32 {
        self.0[0]
    }

    fn height(&self) -> u32 {
        self.0[1]
    }

    fn get(&self, _: u32, _: u32) -> Option<Self> {
        None
    }

    fn set(&mut self, _: u32, _: u32, _: Self) {}
}

impl Pixel for Outline {
    fn is_transparent(&self) -> bool {
        false
    }

    fn transparency() -> Option<Self> {
        None
    }

    fn outline() -> Self {
        Self([0; 2])
    }
}
