//! From a draw list to pixels.

mod art;
mod backdrop;
mod bounds;
mod cache;
mod compose;
mod glyphs;
mod placeholder;
mod renderer;
mod resample;
mod simd;
mod sprite;
mod strike;
mod target;

pub use renderer::{DrawOptions, Renderer};
pub use target::{Alpha, Image, MAX_SIDE, Target};
