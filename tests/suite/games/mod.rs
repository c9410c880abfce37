//! The built-in games, and the real cards that they must draw.

pub mod mtg;
mod pool;
mod starter;
mod ygo;
