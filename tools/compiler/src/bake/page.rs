//! Packing rectangles onto a page, and copying their pixels there.

use texture_packer::texture::{Pixel, Texture};
use texture_packer::{TexturePacker, TexturePackerConfig};

/// Rectangles on one page.
pub(super) struct FilledPage {
    pub width: u32,
    pub pixels: Vec<u8>,
    /// The corner of each, in the order given.
    pub corners: Vec<[u32; 2]>,
}

/// Packs bitmaps of `depth` bytes a pixel, tallest first, on a page that is about square.
pub(super) fn fill_page(bitmaps: &[([u32; 2], &[u8])], depth: usize) -> FilledPage {
    let area: u64 = bitmaps.iter().map(|([w, h], _)| u64::from(*w) * u64::from(*h)).sum();
    let widest = bitmaps.iter().map(|([width, _], _)| *width).max().unwrap_or(0);
    let width = (area.isqrt() as u32).max(widest).max(1);
    let mut packer = TexturePacker::new_skyline(TexturePackerConfig {
        max_width: width,
        max_height: bitmaps.iter().map(|([_, height], _)| height).sum::<u32>() + 1,
        allow_rotation: false,
        trim: false,
        // The runtime never samples outside a rectangle.
        texture_padding: 0,
        ..TexturePackerConfig::default()
    });
    let mut order: Vec<_> = (0..bitmaps.len()).filter(|&at| !bitmaps[at].1.is_empty()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse((bitmaps[at].0[1], bitmaps[at].0[0])));
    let (mut corners, mut pixels) = (vec![[0; 2]; bitmaps.len()], Vec::new());
    let stride = width as usize * depth;
    for at in order {
        let (size, source) = bitmaps[at];
        // The page is as high as all of them in a column, so there is always room.
        let frame = packer.pack_own(at, Outline(size)).ok().and(packer.get_frame(&at));
        let [x, y] = frame.map(|frame| [frame.frame.x, frame.frame.y]).expect("room on the page");
        corners[at] = [x, y];
        pixels.resize(pixels.len().max((y + size[1]) as usize * stride), 0);
        let rows = pixels[y as usize * stride + x as usize * depth..].chunks_mut(stride);
        for (target, row) in rows.zip(source.chunks_exact(size[0] as usize * depth)) {
            target[..row.len()].copy_from_slice(row);
        }
    }
    FilledPage { width, pixels, corners }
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
