//! What a game does with its cards: changes their values, opens boosters, builds decks, and picks art.

pub mod art_choices;
pub mod booster;
pub mod deck;
pub mod modify;
pub mod owned_card;
mod random;
