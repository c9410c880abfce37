//! From a string to positioned glyphs: markup, shaping, line breaks and fitting.

pub(crate) mod fit;
pub(crate) mod font;
pub(crate) mod gauge;
pub(crate) mod markup;
mod ruby;
pub(crate) mod script;
pub(crate) mod shape;
