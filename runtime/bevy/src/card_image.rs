//! The components and the resource that a game sets and reads.

use crate::database::CardDatabase;
use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use cardpress_runtime::{CardId, Chain, DrawOptions, OwnedCard};
use std::fmt;
use std::ops::Deref;

/// Keeps an image showing a card. Change any field, and the image follows within a few frames.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CardImage {
    /// The game that the card is from.
    pub database: Handle<CardDatabase>,
    /// Which card.
    pub id: CardId,
    /// The image's width in pixels.
    pub width: u32,
    /// The image that is kept current. Give the same handle to a sprite, a node or a material.
    pub image: Handle<Image>,
    /// The card's modifications.
    pub chain: Chain,
    /// Which side of a card that has two, from 0.
    pub side: usize,
    /// The artwork, the style, the finish and its tilt, or the card's back.
    pub options: DrawOptions,
    /// A language for this card alone, in place of the [`CardLanguage`].
    pub language: Option<String>,
}

impl CardImage {
    /// The front of a card as it is printed. `Assets::reserve_handle` gives a handle for `image`.
    pub fn new(
        database: Handle<CardDatabase>,
        id: impl Into<CardId>,
        width: u32,
        image: Handle<Image>,
    ) -> Self {
        let (chain, options) = (Chain::new(), DrawOptions::new());
        Self { database, id: id.into(), width, image, chain, side: 0, options, language: None }
    }
}

/// The tag of the language that cards are drawn in. `None` is the one that they are written in.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct CardLanguage(pub Option<String>);

/// The card that an entity's image shows now, with its modifications. The plug-in keeps it current.
#[derive(Component, Clone, Debug)]
pub struct DrawnCard(pub(crate) OwnedCard);

impl Deref for DrawnCard {
    type Target = OwnedCard;

    fn deref(&self) -> &OwnedCard {
        &self.0
    }
}

/// Why an entity's [`CardImage`] cannot be drawn. Its image stays as it was, and the plug-in removes
/// this after the next draw that succeeds.
#[derive(Component, Clone, Debug)]
pub struct CardError(pub(crate) String);

impl fmt::Display for CardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CardError {}
