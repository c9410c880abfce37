//! From a string to positioned glyphs: markup, shaping, line breaks and fitting.

pub(crate) mod fit;
pub(crate) mod font;
pub(crate) mod markup;
pub(crate) mod shape;
