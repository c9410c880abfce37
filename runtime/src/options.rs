//! The choices for one draw.

use crate::fold::same_name;
use crate::format::layout::Finish;
use crate::layout::Plan;
use crate::{Card, Error};

/// Asks for no finish, so no finish may have this name.
pub const NO_FINISH: &str = "none";

/// Choices for one draw.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct DrawOptions {
    pub(crate) art: usize,
    pub(crate) bounds: bool,
    pub(crate) tilt: f32,
    back: bool,
    style: Option<Box<str>>,
    finish: Option<Box<str>>,
}

impl DrawOptions {
    /// The card's front in the default style, with its first artwork and its own finish.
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

    /// Chooses one of [`crate::Database::styles`].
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

    pub(crate) fn is_back(&self) -> bool {
        self.back
    }

    pub(crate) fn elements<'a>(&self, plan: &'a Plan) -> Result<&'a [u32], Error> {
        self.side(plan, self.back)
    }

    /// The elements of the style's back, or of its front.
    pub(crate) fn side<'a>(&self, plan: &'a Plan, back: bool) -> Result<&'a [u32], Error> {
        let styles = &plan.layout.styles;
        let style = match &self.style {
            Some(name) => find("style", name, styles, |style| &style.name)?,
            None => &styles[0],
        };
        Ok(if back { &style.back } else { &style.front })
    }

    pub(crate) fn chosen_finish<'a>(
        &self,
        plan: &'a Plan,
        card: &Card<'_>,
    ) -> Result<Option<&'a Finish>, Error> {
        match &self.finish {
            None => Ok(plan.own_finish(&card.db.schema, card)),
            Some(name) if same_name(name, NO_FINISH) => Ok(None),
            Some(name) => find("finish", name, &plan.layout.finishes, |own| &own.name).map(Some),
        }
    }
}

fn find<'a, T>(
    what: &'static str,
    name: &str,
    items: &'a [T],
    name_of: fn(&T) -> &String,
) -> Result<&'a T, Error> {
    items.iter().find(|item| same_name(name_of(item), name)).ok_or_else(|| Error::Unknown {
        what,
        name: name.into(),
        known: items.iter().map(name_of).cloned().collect(),
    })
}
