//! From a draw list to pixels.

mod art;
mod backdrop;
mod bounds;
mod cache;
mod compose;
mod finish;
mod glyphs;
mod pattern;
mod photo;
mod placeholder;
mod renderer;
mod resample;
mod simd;
mod sprite;
mod strike;
mod target;
mod warp;

pub use renderer::Renderer;
pub use target::{Alpha, Channels, Image, MAX_SIDE, Rows, Target};
