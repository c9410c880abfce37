//! The layers under a card's art, flattened once for each size, and copied at each draw.
//!
//! Flattening scales, tints and blends every layer. So that a zoom need not do that at each width,
//! layers with pictures are flattened at a few fixed widths, and the result is scaled to the others.
//! It is scaled in pieces, so that the edges of its layers still fall between pixels, and stay crisp.

use super::cache::Item;
use super::painter::{Painter, Surface, Tools, paint_each};
use super::pixel::{Pixel, is_opaque};
use super::resample::{Pin, resample_pinned};
use super::simd::{Kernels, Prefetch};
use super::sprite::{Pixels, PlacedSprite};
use super::store::Retention;
use super::target::{Target, check_size};
use cardpress_core::error::Error;
use cardpress_core::model::geometry::{PixelPoint, PixelRect, Rect, Scale};
use cardpress_core::scene::{Group, Leaf, Picture, trees};
use std::ops::Range;
use std::sync::Arc;

/// A layer that covers less than this share of the card is not worth a backdrop of its own.
const LARGE_LAYER: f32 = 1.0 / 32.0;
/// A card with fewer pixels is quick to flatten, and needs its edges on whole pixels the most.
const SMALL_CARD: u32 = 100_000;
/// Past the width that was baked for, a backdrop is stretched by up to this. Its shapes would be
/// soft beyond that.
const MAX_STRETCH: f32 = 1.25;

pub(super) struct Backdrop {
    pixels: Vec<u8>,
    size: PixelRect,
    /// Where it is not opaque.
    translucent: Vec<PixelRect>,
}

impl Painter<'_> {
    /// How many of the first groups are flattened into a backdrop: the shapes and the frames, up to
    /// the last large one.
    pub(super) fn backdrop_len(&self) -> usize {
        let is_shared = |leaf: &Leaf| {
            matches!(leaf, Leaf::Shape(_) | Leaf::Picture(Picture { is_repeated: false, .. }))
        };
        let is_flat = |group: &Group| {
            self.scene.leaves(group).iter().all(is_shared) && self.scene.coats(group).is_empty()
        };
        let (mut flat, mut len) = (0, 0);
        for tree in trees(&self.scene.groups).take_while(|tree| tree.groups().iter().all(is_flat)) {
            flat += tree.groups().len();
            if self.is_large(tree.root().ink) {
                len = flat;
            }
        }
        len
    }

    /// The backdrop of some layers. If the cache could not keep it, they are painted straight onto
    /// the target instead, which saves as much memory again as the target has.
    pub(super) fn backdrop_or_paint(
        &self,
        tools: &mut Tools,
        layers: &[Group],
        target: &mut Target<'_>,
    ) -> Result<Option<Arc<Backdrop>>, Error> {
        let area = target.area();
        let is_too_large = area.width as usize * area.height as usize * 4 > self.cache.budget;
        if !is_too_large || self.fixed_size(layers, area)?.is_some() {
            return self.backdrop(tools, layers, area).map(Some);
        }
        target.rows(area).for_each(|row| row.fill(0));
        self.flatten(tools, layers, target).map(|()| None)
    }

    fn flatten(
        &self,
        tools: &mut Tools,
        layers: &[Group],
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        let painter = Self { has_foil: false, surface: Surface::Backdrop, ..*self };
        paint_each(trees(layers), |tree| painter.tree(tools, tree, target))
    }

    fn backdrop(
        &self,
        tools: &mut Tools,
        layers: &[Group],
        area: PixelRect,
    ) -> Result<Arc<Backdrop>, Error> {
        let key = self.key_of(layers).with_rect(area.moved_by(self.origin));
        let Some(fixed) = self.fixed_size(layers, area)? else {
            return self.cache.get_or_make(key, Retention::Kept, || {
                let mut pixels = vec![0; area.width as usize * area.height as usize * 4];
                self.flatten(
                    tools,
                    layers,
                    &mut Target::new(&mut pixels, area.width, area.height)?,
                )?;
                Ok(Backdrop::new(pixels, area))
            });
        };
        self.cache.get_or_make(
            key.with(fixed.width.into()),
            self.cache.unless_warming(Retention::OnShortTrial),
            || {
                let scale = Scale::to_fill(self.scene.canvas.size, fixed.width, fixed.height);
                let painter = Self { scale, longest_side: fixed.width.max(fixed.height), ..*self };
                let source = painter.backdrop(tools, layers, fixed)?;
                let mut pixels = Vec::with_capacity(area.width as usize * area.height as usize * 4);
                let across =
                    self.pins(&painter, layers, 0, Pin { from: fixed.width, to: area.width });
                let down =
                    self.pins(&painter, layers, 1, Pin { from: fixed.height, to: area.height });
                resample_pinned(self.kernels, source.pixels(), [&across, &down], |row| {
                    pixels.extend_from_slice(row)
                });
                Ok(match source.is_opaque() {
                    true => Backdrop { pixels, size: area, translucent: Vec::new() },
                    false => Backdrop::new(pixels, area),
                })
            },
        )
    }

    /// Where the card's edges and those of its large layers lie along an axis, as the `fixed` painter
    /// draws them and as this one would.
    fn pins(&self, fixed: &Self, layers: &[Group], axis: usize, end: Pin) -> Vec<Pin> {
        let edges = |painter: &Self, bounds: Rect| {
            let rect = painter.pixels_of(bounds);
            [[rect.x, rect.right()], [rect.y, rect.bottom()]][axis].map(|edge| edge.max(0) as u32)
        };
        let pins_of = |bounds: Rect| {
            let (from, to) = (edges(fixed, bounds), edges(self, bounds));
            [0, 1].map(|side| Pin { from: from[side], to: to[side] })
        };
        let large =
            layers.iter().filter(|layer| layer.transform.is_none() && self.is_large(layer.bounds));
        let mut inner = Vec::from_iter(large.flat_map(|group| pins_of(group.bounds)));
        inner.sort_unstable();
        let mut pins = vec![Pin::default()];
        let is_before = |a: Pin, b: Pin| a.from < b.from && a.to < b.to;
        for pin in inner {
            if is_before(pins[pins.len() - 1], pin) && is_before(pin, end) {
                pins.push(pin);
            }
        }
        pins.push(end);
        pins
    }

    fn is_large(&self, layer: Rect) -> bool {
        let card = self.scene.canvas.size;
        layer.width * layer.height >= card.width * card.height * LARGE_LAYER
    }

    /// The size to flatten at, unless that is the target's own. The fixed widths are the one that
    /// was baked for, and each half of that.
    fn fixed_size(&self, layers: &[Group], area: PixelRect) -> Result<Option<PixelRect>, Error> {
        let card = self.scene.canvas.size;
        let is_picture = |leaf: &Leaf| matches!(leaf, Leaf::Picture(_));
        // A layout's thin lines are made for one pixel to a unit, and its bleed is made for print.
        if self.uses_full_size
            || area.width * area.height < SMALL_CARD
            || area.width as f32 == card.width
            || self.origin != PixelPoint::default()
            || !layers.iter().any(|group| self.scene.leaves(group).iter().any(is_picture))
        {
            return Ok(None);
        }
        let mut width = self.blob.prepared_layout()?.layout.baked_width(card);
        while width > 1 && width.div_ceil(2) >= area.width {
            width = width.div_ceil(2);
        }
        let height = card.height_for(width);
        let is_near = |wanted: u32, fixed: u32| wanted as f32 <= fixed as f32 * MAX_STRETCH;
        let suits =
            width != area.width && is_near(area.width, width) && is_near(area.height, height);
        Ok((suits && check_size(width, height).is_ok()).then(|| PixelRect::sized(width, height)))
    }
}

impl Backdrop {
    fn new(pixels: Vec<u8>, size: PixelRect) -> Self {
        /// A run is made of blocks of this many pixels, so that a dithered layer makes a short list.
        const BLOCK: usize = 32;
        let mut translucent: Vec<PixelRect> = Vec::new();
        let rows = (0..).zip(pixels.as_chunks().0.chunks(size.width as usize));
        for (y, row) in rows.filter(|(_, row): &(i32, &[Pixel])| !is_opaque(row)) {
            for (x, block) in (0..).step_by(BLOCK).zip(row.chunks(BLOCK)) {
                let width = block.len() as u32;
                match translucent.last_mut() {
                    _ if is_opaque(block) => {}
                    Some(run) if run.y == y && run.right() == x => run.width += width,
                    _ => translucent.push(PixelRect { x, y, width, height: 1 }),
                }
            }
        }
        Self { pixels, size, translucent }
    }

    pub fn is_opaque(&self) -> bool {
        self.translucent.is_empty()
    }

    /// Gives the target straight alpha. That differs from premultiplied alpha only where the
    /// backdrop is not opaque, and in the `cut` rows of the top and the bottom, which have corners.
    pub fn straighten(&self, target: &mut Target<'_>, cut: u32) {
        let PixelRect { width, height, .. } = self.size;
        let (top, bottom) = (cut.min(height / 2), height - cut.min(height / 2));
        for rows in [0..top, bottom..height] {
            let (y, height) = (rows.start as i32, rows.len() as u32);
            target.straighten(PixelRect { x: 0, y, width, height });
        }
        let between = self.translucent.iter().filter(|run| (top..bottom).contains(&(run.y as u32)));
        between.for_each(|&run| target.straighten(run));
    }

    fn pixels(&self) -> Pixels<'_> {
        let PixelRect { width, height, .. } = self.size;
        Pixels { bytes: &self.pixels, width, height, stride: width as usize * 4 }
    }

    /// Overwrites some rows of the target. Opaque art that lies inside it goes in on the same pass,
    /// so that no pixel is written twice.
    pub fn copy_to(
        &self,
        kernels: Kernels,
        target: &mut Target<'_>,
        rows: Range<i32>,
        inset: Option<&PlacedSprite>,
    ) {
        let row = target.width as usize * 4;
        let mut done = rows.start as usize * row;
        if let Some(PlacedSprite { sprite: art, rect }) = inset {
            for y in rows.start.max(rect.y)..rows.end.min(rect.bottom()) {
                let start = y as usize * row + rect.x as usize * 4;
                self.copy_span(kernels, target, done, start);
                let (at, len) = (target.offset(rect.x, y), art.width as usize * 4);
                art.copy_row(kernels, (y - rect.y) as usize, &mut target.pixels[at..at + len]);
                done = start + len;
            }
        }
        self.copy_span(kernels, target, done, rows.end as usize * row);
    }

    /// Copies a run of the backdrop's bytes, which may cross rows.
    #[inline]
    fn copy_span(&self, kernels: Kernels, target: &mut Target<'_>, mut start: usize, end: usize) {
        let row = target.width as usize * 4;
        // Whole rows ahead, so that what lies under the art is never fetched.
        let prefetch = Prefetch { ahead: Prefetch::BYTES.next_multiple_of(row), keep: true };
        if target.stride == row {
            return kernels.copy(
                &mut target.pixels[start..end],
                &self.pixels[start..end],
                prefetch,
            );
        }
        while start < end {
            let (y, x) = (start / row, start % row);
            let len = (row - x).min(end - start);
            let out = &mut target.pixels[y * target.stride + x..][..len];
            kernels.copy(out, &self.pixels[start..][..len], prefetch);
            start += len;
        }
    }
}

impl Item for Backdrop {
    fn bytes(&self) -> usize {
        self.pixels.capacity() + self.translucent.capacity() * size_of::<PixelRect>()
    }
}
