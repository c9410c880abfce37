//! The studio's routes for decks.
