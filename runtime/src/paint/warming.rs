//! Making a card ready before it is drawn, so that another thread can bear the cost.

use super::options::Side;
use super::renderer::{Posed, size_with_bleed};
use super::{DrawOptions, Pose, Renderer};
use crate::card::Card;
use cardpress_core::error::Error;

impl Renderer {
    /// Puts in the cache all that drawing a card at this width needs: its frame, its art and its
    /// glyphs. They stay for as long as the budget has room.
    ///
    /// ```no_run
    /// # use cardpress_runtime::{Database, Renderer};
    /// # let db = Database::open("build/ygo.cards")?;
    /// let renderer = Renderer::new();
    /// let mut helper = Renderer::with_cache(renderer.cache());
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| db.cards().take(40).try_for_each(|card| helper.warm(&card, 401)));
    ///     // Meanwhile the game goes on drawing with `renderer`.
    /// });
    /// # Ok::<(), cardpress_runtime::Error>(())
    /// ```
    pub fn warm(&mut self, card: &Card<'_>, width: u32) -> Result<(), Error> {
        self.warm_with(card, width, &DrawOptions::new())
    }

    /// As [`Self::warm`], for a draw with these options.
    pub fn warm_with(
        &mut self,
        card: &Card<'_>,
        width: u32,
        options: &DrawOptions,
    ) -> Result<(), Error> {
        let size = size_with_bleed(card, width, options)?;
        self.paint_unseen(card, options.side(), options.bleed, size, options)
    }

    /// As [`Self::warm`], for [`Self::blend_with`]. Only the pose's size and the side that it shows
    /// count, and not its place or its angle.
    pub fn warm_pose(
        &mut self,
        card: &Card<'_>,
        pose: &Pose,
        options: &DrawOptions,
    ) -> Result<(), Error> {
        let Posed { card, side, size, .. } = Posed::new(card, pose, options)?;
        self.paint_unseen(&card, side, None, size, options)
    }

    fn paint_unseen(
        &mut self,
        card: &Card<'_>,
        side: Side,
        bleed: Option<u32>,
        size: [u32; 2],
        options: &DrawOptions,
    ) -> Result<(), Error> {
        let mut sheet = std::mem::take(&mut self.sheet);
        self.cache.is_warming = true;
        let result =
            sheet.blank(size).and_then(|mut own| self.paint(card, side, bleed, &mut own, options));
        self.cache.is_warming = false;
        self.sheet = sheet;
        self.trim();
        result
    }
}
