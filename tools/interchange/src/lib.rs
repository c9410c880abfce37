//! Your cards are in another tool's files, and nobody retypes their cards.
//!
//! This is `cardpress import`, as a library. Only this crate knows any game's fields.

pub mod draft;
pub mod json;
