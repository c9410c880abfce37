//! The choices for one draw.

use cardpress_core::blob::CardView;
use cardpress_core::error::{self, Error};
use cardpress_core::layout::SceneRequest;
use cardpress_core::model::geometry::MAX_SIDE;
use cardpress_core::model::layout::{CardStyle, Finish, Layout, NO_FINISH};
use cardpress_core::names::same_name;

/// Which side of a card is drawn. Each face of a card that has several is a front.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Front,
    Back,
}

/// Choices for one draw.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct DrawOptions {
    art: usize,
    pub(super) bounds: bool,
    pub(super) tilt: f32,
    pub(super) bleed: Option<u32>,
    back: bool,
    style: Option<Box<str>>,
    finish: Option<Box<str>>,
}

impl DrawOptions {
    /// The card's front as it is cut, with its first artwork, and its own style and finish.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses an artwork by index, from 0. A card that has no such artwork shows its first.
    pub fn art(self, index: usize) -> Self {
        Self { art: index, ..self }
    }

    /// Outlines each element's box.
    pub fn bounds(self, show: bool) -> Self {
        Self { bounds: show, ..self }
    }

    /// Draws the card face down.
    pub fn back(self, show: bool) -> Self {
        Self { back: show, ..self }
    }

    /// Draws the card as it is printed, before it is cut: with square corners, and with this many
    /// pixels of its bleed on every side. A target holds those too, round the card.
    pub fn bleed(self, pixels: u32) -> Self {
        Self { bleed: Some(pixels.min(MAX_SIDE)), ..self }
    }

    /// Chooses one of [`crate::Database::styles`], in place of the card's own.
    pub fn style(self, name: &str) -> Self {
        Self { style: Some(name.into()), ..self }
    }

    /// Chooses one of [`crate::Database::finishes`], or `"none"`, in place of the card's own.
    pub fn finish(self, name: &str) -> Self {
        Self { finish: Some(name.into()), ..self }
    }

    /// Moves the finish's light. It comes round again at each whole number, so this can be an
    /// angle in turns, a pointer's place across the card, or a time.
    pub fn tilt(self, tilt: f32) -> Self {
        Self { tilt: if tilt.is_finite() { tilt.rem_euclid(1.0) } else { 0.0 }, ..self }
    }

    pub(super) fn side(&self) -> Side {
        if self.back { Side::Back } else { Side::Front }
    }

    pub(super) fn chosen_style<'a>(&self, card: CardView<'a>) -> Result<&'a CardStyle, Error> {
        let Some(name) = &self.style else { return card.own_style() };
        find("style", name, &card.blob().prepared_layout()?.layout.card_styles, |style| &style.name)
    }

    /// What to lay out for one side of a card, with no finish.
    pub(super) fn request<'a>(
        &self,
        card: CardView<'a>,
        side: Side,
    ) -> Result<SceneRequest<'a>, Error> {
        let style = self.chosen_style(card)?;
        let elements = if side == Side::Back { &style.back } else { &style.front };
        Ok(SceneRequest { art: self.art, ..SceneRequest::new(style.canvas, elements) })
    }

    /// What to lay out for one side of a card, with its finish.
    pub(super) fn finished_request<'a>(
        &self,
        card: CardView<'a>,
        side: Side,
    ) -> Result<SceneRequest<'a>, Error> {
        let request = self.request(card, side)?;
        // A back that shone would give its card away.
        let finish = self.chosen_finish(&card.blob().prepared_layout()?.layout, card)?;
        let coats = finish.filter(|_| side == Side::Front).map_or(&[][..], |finish| &finish.coats);
        Ok(SceneRequest { coats, ..request })
    }

    fn chosen_finish<'a>(
        &self,
        layout: &'a Layout,
        card: CardView<'a>,
    ) -> Result<Option<&'a Finish>, Error> {
        match &self.finish {
            None => card.own_finish(),
            Some(name) if same_name(name, NO_FINISH) => Ok(None),
            Some(name) => find("finish", name, &layout.finishes, |finish| &finish.name).map(Some),
        }
    }
}

/// Finds the item with a name. `what` says what kind of thing it is, for the error.
fn find<'a, T>(
    what: &'static str,
    name: &str,
    items: &'a [T],
    name_of: fn(&T) -> &str,
) -> Result<&'a T, Error> {
    let found = items.iter().find(|item| same_name(name_of(item), name));
    found.ok_or_else(|| error::unknown(what, name, items.iter().map(name_of)))
}
