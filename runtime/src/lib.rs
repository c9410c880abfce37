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
//! - [`Renderer`] draws into a [`Target`]. Keep one a thread: it owns the caches.
//! - [`Pose`] turns, scales and fades a card onto your scene.
//! - [`Chain`] changes a card's values in play.
//! - [`Deck`] is a list of cards, and a [`DeckFormat`] says whether it is legal.
//! - [`DrawList`] says where each element of a card lies.
//! - `Live`, with the `reload` feature, follows a blob that `cardpress watch` rebuilds.
//!
//! No call panics or reads out of bounds, whatever the file holds.

mod art_choices;
mod art_density;
mod card;
mod changes;
mod cost;
mod database;
mod deck;
mod derive;
mod error;
mod faces;
mod field;
mod flags;
mod fold;
#[doc(hidden)]
pub mod format;
mod geometry;
mod language;
mod layout;
mod link;
mod modify;
mod options;
mod pose;
mod query;
mod raster;
mod record;
#[cfg(feature = "reload")]
mod reload;
mod sequence;
mod storage;
mod text;
mod value;
mod verify;

pub use art_choices::ArtChoices;
pub use card::{Card, CardId, FieldKey};
pub use changes::Changes;
pub use cost::{Cost, CostSymbol};
pub use database::Database;
pub use deck::{BanList, Deck, DeckEntry, DeckFormat, Violation, Zone};
pub use error::Error;
pub use field::{Field, FieldId, FieldKind, Variant};
pub use flags::Flags;
pub use geometry::Rect;
pub use layout::{DrawList, Element, Line};
pub use modify::{Chain, Modification, ModificationId, Modified, ModifyError, Operand, Operation};
pub use options::DrawOptions;
pub use pose::Pose;
pub use query::{Query, QueryError};
pub use raster::{Alpha, Channels, Image, MAX_SIDE, Renderer, Rows, Target};
#[cfg(feature = "reload")]
pub use reload::Live;
pub use sequence::Stage;
pub use value::{List, Stat, Value};

/// What only Cardpress's own crates need. It changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::art_density::art_density;
    pub use crate::changes::is_repainted;
    pub use crate::derive::{derive, sum_faces};
    pub use crate::fold::{fold_into, fold_value_into, nearest, same_name};
    pub use crate::geometry::PixelRect;
    pub use crate::layout::{Plan, Problem, ProblemKind, emphasised};
    pub use crate::link::load;
    pub use crate::options::NO_FINISH;
    pub use crate::query::Condition;
    pub use crate::record::{Cell, Cells, OwnedCell, Record};
    pub use crate::text::markup::{Ruby, Token, tokens, without_ruby};
    pub use crate::text::script::{is_wide, unshapeable};
    pub use crate::value::stat_number;
}
