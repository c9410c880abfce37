//! The runtime's API: opening, reading, changing and drawing cards.

mod blob;
mod boosters;
mod caches;
mod decks;
mod faces;
pub mod field_types;
mod fonts;
mod live_text;
mod looks;
mod modifying;
mod pixels;
mod posing;
mod query;
mod scaling;
mod scripts;
pub mod shaping;
mod sorting;
mod text;
mod typography;
pub mod values;
