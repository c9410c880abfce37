//! The layers under a card's art, flattened once for each size, and copied at each draw.

use super::cache::Weigh;
use super::sprite::Sprite;
use super::target::Target;
use crate::geometry::PixelRect;

pub(super) struct Backdrop {
    pixels: Vec<u8>,
    /// Where it is not opaque. Only there can straight and premultiplied alpha differ.
    pub translucent: Vec<PixelRect>,
}

impl Backdrop {
    pub fn new(pixels: Vec<u8>, width: u32) -> Self {
        /// Short opaque runs are bridged, so that a dithered layer makes a short list.
        const BRIDGE: i32 = 16;
        let mut translucent: Vec<PixelRect> = Vec::new();
        for (y, row) in (0..).zip(pixels.as_chunks::<4>().0.chunks(width as usize)) {
            for (x, _) in (0..).zip(row).filter(|(_, pixel)| pixel[3] != 255) {
                match translucent.last_mut() {
                    Some(run) if run.y == y && x - run.x - run.width as i32 <= BRIDGE => {
                        run.width = (x - run.x + 1) as u32;
                    }
                    _ => translucent.push(PixelRect { x, y, width: 1, height: 1 }),
                }
            }
        }
        Self { pixels, translucent }
    }

    /// Overwrites the target. Opaque art that lies inside it goes in on the same pass, so that
    /// no pixel is written twice.
    pub fn copy_to(&self, target: &mut Target<'_>, inset: Option<(&Sprite, i32, i32)>) {
        let row = target.width as usize * 4;
        let Some((art, x, y)) = inset else {
            return self.copy_span(target, 0, self.pixels.len());
        };
        let mut done = 0;
        for (y, art_row) in (y..).zip(art.pixels().rows()) {
            let start = y as usize * row + x as usize * 4;
            self.copy_span(target, done, start);
            let at = target.offset(x, y);
            target.pixels[at..at + art_row.len()].copy_from_slice(art_row);
            done = start + art_row.len();
        }
        self.copy_span(target, done, self.pixels.len());
    }

    /// Copies a run of the backdrop's bytes, which may cross rows.
    #[inline]
    fn copy_span(&self, target: &mut Target<'_>, mut start: usize, end: usize) {
        let row = target.width as usize * 4;
        if target.stride == row {
            return target.pixels[start..end].copy_from_slice(&self.pixels[start..end]);
        }
        while start < end {
            let (y, x) = (start / row, start % row);
            let len = (row - x).min(end - start);
            target.pixels[y * target.stride + x..][..len]
                .copy_from_slice(&self.pixels[start..][..len]);
            start += len;
        }
    }
}

impl Weigh for Backdrop {
    fn bytes(&self) -> usize {
        self.pixels.capacity() + self.translucent.capacity() * size_of::<PixelRect>()
    }
}
