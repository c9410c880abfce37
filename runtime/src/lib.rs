//! Your game has thousands of cards, and needs any of them on screen now, at any size.
//!
//! `cardpress build` compiles the cards into one file. This crate maps that file, reads cards
//! straight from it, and draws them into memory that you own. It needs no GPU and no system font.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use cardpress_runtime::{Database, Renderer};
//!
//! let db = Database::open("build/ygo.cards")?;
//! let card = db.card(420017).ok_or("no such card")?;
//! let image = Renderer::new().render(&card, 401)?;
//! # Ok(()) }
//! ```
//!
//! - [`Database`] finds cards by id, by name or by [`Query`]. Share it between threads.
//! - [`Card`] gives typed [`Value`]s, and [`Field`] describes them, so a filter panel is a loop.
//! - [`Renderer`] draws into a [`Target`]. Keep one a thread. Several may share a [`RenderCache`].
//! - [`Pose`] turns, scales and fades a card onto your scene.
//! - [`Chain`] changes a card's values in play, and grants it [`Keyword`]s.
//! - [`OwnedCard`] is a card that borrows nothing, to keep in a game's own state.
//! - [`Deck`] is a list of cards, and a [`DeckFormat`] says whether it is legal.
//! - [`Booster`] opens one of the game's packs from a seed.
//! - [`DrawList`] says where each element of a card lies, and each [`Span`] of its texts.
//! - `Live`, with the `reload` feature, follows a blob that `cardpress watch` rebuilds.
//!
//! No call panics or reads out of bounds, whatever the file holds.

mod card;
mod database;
mod paint;
mod play;
mod reload;

pub use card::{
    Card, CardId, CardKeyword, Cost, CostSymbol, Flags, Keyword, List, Query, Stat, Value,
};
pub use cardpress_core::error::Error;
pub use cardpress_core::model::geometry::{MAX_SIDE, Rect};
pub use cardpress_core::model::schema::FieldKind;
pub use cardpress_core::query::QueryError;
pub use database::{Database, Field, FieldId, FieldKey, Stage, Variant};
pub use paint::{
    Alpha, CardSize, Channels, DrawList, DrawOptions, Element, Image, Line, Pose, RenderCache,
    Renderer, Rows, Span, SpanKind, Target, TextOptions,
};
pub use play::art_choices::ArtChoices;
pub use play::booster::Booster;
pub use play::deck::{BanList, Deck, DeckEntry, DeckFormat, Violation, Zone};
pub use play::modify::{
    Chain, Modification, ModificationId, Modified, ModifyError, Operand, Operation,
};
pub use play::owned_card::OwnedCard;
pub use reload::Changes;
#[cfg(feature = "reload")]
pub use reload::Live;
