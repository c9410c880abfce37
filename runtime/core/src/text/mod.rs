//! From a string to glyphs, words and lines: shaping, line breaking and fitting.

pub mod fit;
pub mod font;
pub(crate) mod gauge;
mod ruby;
pub mod script;
pub mod shape;
