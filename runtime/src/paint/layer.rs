//! Pictures of part of a card, which are painted apart and then laid onto it.

use super::cache::Item;
use super::pixel::{Pixel, fade, is_opaque};
use super::simd::{Kernels, Prefetch};
use super::sprite::Pixels;
use super::target::{Alpha, Target, check_size};
use cardpress_core::error::Error;
use cardpress_core::model::geometry::{PixelPoint, PixelRect};

/// Runs are made of blocks of this many pixels, as whole vectors are faster than a ragged end.
const BLOCK: usize = 8;
/// A stretch of fewer opaque or clear blocks is quicker to blend than to treat apart.
const SHORTEST_STRETCH: usize = 3;

/// Premultiplied pixels, and where they lie.
pub(super) struct Layer {
    pub rect: PixelRect,
    pub pixels: Vec<Pixel>,
}

impl Layer {
    pub fn clear(rect: PixelRect) -> Result<Self, Error> {
        check_size(rect.width, rect.height)?;
        Ok(Self { rect, pixels: vec![[0; 4]; rect.width as usize * rect.height as usize] })
    }

    pub fn as_target(&mut self) -> Result<Target<'_>, Error> {
        let target =
            Target::new(self.pixels.as_flattened_mut(), self.rect.width, self.rect.height)?;
        Ok(target.alpha(Alpha::Premultiplied))
    }

    pub fn as_pixels(&self) -> Pixels<'_> {
        let PixelRect { width, height, .. } = self.rect;
        Pixels { bytes: self.pixels.as_flattened(), width, height, stride: width as usize * 4 }
    }

    /// Each row, with its `y`.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (i32, &mut [Pixel])> {
        (self.rect.y..).zip(self.pixels.chunks_exact_mut(self.rect.width as usize))
    }

    pub fn fade(&mut self, opacity: f32) {
        let share = (opacity * 255.0 + 0.5) as u8;
        if share < u8::MAX {
            self.pixels.iter_mut().for_each(|pixel| fade(pixel, share));
        }
    }

    pub fn packed(&self) -> PackedLayer {
        let mut packed = PackedLayer::default();
        let mut blocks = Vec::new();
        for (y, row) in (self.rect.y..).zip(self.pixels.chunks_exact(self.rect.width as usize)) {
            blocks.clear();
            blocks.extend(row.chunks(BLOCK).map(Opacity::of));
            let last = blocks.len();
            let mut start = 0;
            for stretch in blocks.chunk_by(|a, b| a == b) {
                let end = start + stretch.len();
                let is_at_edge = start == 0 || end == last;
                let opacity = match stretch[0] {
                    Opacity::Clear if is_at_edge => Opacity::Clear,
                    _ if stretch.len() < SHORTEST_STRETCH => Opacity::Mixed,
                    opacity => opacity,
                };
                let place = PixelPoint { x: self.rect.x + (start * BLOCK) as i32, y };
                packed.add(place, &row[start * BLOCK..row.len().min(end * BLOCK)], opacity);
                start = end;
            }
        }
        packed.pixels.shrink_to_fit();
        packed
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Opacity {
    Clear,
    Mixed,
    Opaque,
}

impl Opacity {
    fn of(block: &[Pixel]) -> Self {
        if block.iter().all(|pixel| *pixel == [0; 4]) {
            Self::Clear
        } else if is_opaque(block) {
            Self::Opaque
        } else {
            Self::Mixed
        }
    }
}

/// A layer as it is cached: without its clear pixels, and with its opaque ones marked. So a dashed
/// border costs only its dashes, and the inside of a plate is copied and not blended.
#[derive(Default)]
pub(super) struct PackedLayer {
    runs: Vec<Run>,
    /// The pixels of each run in turn.
    pixels: Vec<Pixel>,
}

/// Part of one row.
struct Run {
    start: PixelPoint,
    len: u32,
    is_opaque: bool,
}

impl Item for PackedLayer {
    fn bytes(&self) -> usize {
        self.pixels.capacity() * 4 + self.runs.capacity() * size_of::<Run>() + size_of::<Self>()
    }
}

impl PackedLayer {
    fn add(&mut self, start: PixelPoint, pixels: &[Pixel], opacity: Opacity) {
        if opacity == Opacity::Clear {
            return;
        }
        let is_opaque = opacity == Opacity::Opaque;
        let len = if is_opaque { pixels.len() } else { pixels.len().next_multiple_of(BLOCK) };
        self.pixels.extend_from_slice(pixels);
        self.pixels.resize(self.pixels.len() + len - pixels.len(), [0; 4]);
        let goes_on = |last: &&mut Run| {
            last.is_opaque == is_opaque
                && PixelPoint { x: last.start.x + last.len as i32, ..last.start } == start
        };
        match self.runs.last_mut().filter(goes_on) {
            Some(last) => last.len += len as u32,
            None => self.runs.push(Run { start, len: len as u32, is_opaque }),
        }
    }

    /// Blends it onto the target, `offset` from where it lay.
    pub fn blend(&self, kernels: Kernels, target: &mut Target<'_>, offset: PixelPoint) {
        let (area, mut rest) = (target.area(), self.pixels.as_flattened());
        for run in &self.runs {
            let (bytes, after) = rest.split_at(run.len as usize * 4);
            rest = after;
            let whole = PixelRect::sized(run.len, 1).moved_by(run.start).moved_by(offset);
            let Some(shown) = whole.intersect(area) else { continue };
            let bytes = &bytes[(shown.x - whole.x) as usize * 4..][..shown.width as usize * 4];
            let start = target.offset(shown.x, shown.y);
            let out = &mut target.pixels[start..][..bytes.len()];
            if run.is_opaque {
                kernels.copy(out, bytes, Prefetch { ahead: Prefetch::BYTES, keep: true });
            } else {
                kernels.over(out, bytes.len(), Pixels::row(bytes));
            }
        }
    }
}
