//! The formats that hold cards of `mtg`.
//!
//! Each reader makes a `card::Card` of each entry. The `catalog` then tells reprints from different
//! cards of one name, and hands them over as found cards.

mod card;
mod catalog;
mod cockatrice;
mod mse;
mod mtgjson;
mod notation;
mod object;
mod scryfall;

use crate::import::found::Format;
pub(crate) use notation::COLORS;

const GAME: &str = "mtg";

pub(crate) const FORMATS: &[Format] = &[
    Format { name: "Magic Set Editor", game: GAME, recognises: mse::recognises, read: mse::read },
    Format {
        name: "Cockatrice",
        game: GAME,
        recognises: cockatrice::recognises,
        read: cockatrice::read,
    },
    Format { name: "Scryfall", game: GAME, recognises: scryfall::recognises, read: scryfall::read },
    Format { name: "MTGJSON", game: GAME, recognises: mtgjson::recognises, read: mtgjson::read },
];

/// Whether a built card is a token.
pub(crate) fn is_token(card: &cardpress_runtime::Card<'_>) -> bool {
    card.get("token").and_then(|value| value.as_bool()) == Some(true)
}
