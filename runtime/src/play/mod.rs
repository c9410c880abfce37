//! What a game does with its cards: changes their values, builds decks, and chooses their art.

pub mod art_choices;
pub mod deck;
pub mod modify;
