//! Other tools' decks and ban lists.
