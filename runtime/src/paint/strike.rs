//! A strike is the masks of one font at one size. They are scaled from the baked glyphs as they are first needed.

use super::cache::Item;
use super::simd::BLIT_WIDTH;
use cardpress_core::model::geometry::{PixelRect, Scale};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// A glyph may start at this many places across a pixel.
pub(super) const PHASES: usize = 4;

/// All that decides a strike's masks, besides the face.
#[derive(Clone, Copy)]
pub(super) struct StrikeStyle {
    /// Pixels to the em, across and down.
    pub em: Scale,
    /// How far the baseline lies below a pixel's edge.
    pub sink: f32,
    pub opacity: u8,
    /// How many pixels each glyph grows by on every side, to be its own outline.
    pub spread: f32,
}

/// A mask, as strips [`BLIT_WIDTH`] wide, one after another.
#[derive(Clone, Copy, Default)]
pub(super) struct Mask {
    pub first_row: u32,
    /// From the pen's pixel.
    pub left: i16,
    pub top: i16,
    /// Zero until the mask is made. A blank one has one strip of no rows.
    pub strips: u16,
    pub rows: u16,
}

impl Mask {
    /// The pixels that its strips cover, when the pen is at a pixel.
    #[inline]
    pub fn rect(self, pen_x: i32, pen_y: i32) -> PixelRect {
        PixelRect {
            x: pen_x + i32::from(self.left),
            y: pen_y + i32::from(self.top),
            width: u32::from(self.strips) * BLIT_WIDTH as u32,
            height: self.rows.into(),
        }
    }
}

/// Many threads may paint from a strike at once. One that adds a mask makes it first, so it holds
/// the others up only for a copy.
#[derive(Default)]
pub(super) struct Strike(RwLock<Masks>);

#[derive(Default)]
pub(super) struct Masks {
    /// There is one for each phase of each glyph.
    slots: Vec<Mask>,
    /// Rows are only ever added, so a mask stays where it is.
    pub rows: Vec<[u8; BLIT_WIDTH]>,
}

impl Item for Strike {
    fn bytes(&self) -> usize {
        let masks = self.read();
        masks.slots.capacity() * size_of::<Mask>()
            + masks.rows.capacity() * BLIT_WIDTH
            + size_of::<Self>()
    }
}

impl Strike {
    #[inline]
    pub fn read(&self) -> RwLockReadGuard<'_, Masks> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a mask that has these rows, and gives it as it lies in the strike.
    pub fn add(&self, glyph: u16, phase: usize, mask: Mask, rows: &[[u8; BLIT_WIDTH]]) -> Mask {
        let mut masks = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let mask = Mask { first_row: masks.rows.len() as u32, ..mask };
        masks.rows.extend_from_slice(rows);
        let slot = usize::from(glyph) * PHASES + phase;
        if masks.slots.len() <= slot {
            masks.slots.resize(slot + 1, Mask::default());
        }
        masks.slots[slot] = mask;
        mask
    }
}

impl Masks {
    #[inline]
    pub fn get(&self, glyph: u16, phase: usize) -> Option<Mask> {
        self.slots.get(usize::from(glyph) * PHASES + phase).copied().filter(|mask| mask.strips > 0)
    }
}
