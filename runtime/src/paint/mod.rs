//! From a scene to pixels, and the draw list, which is a game's view of a scene.
//!
//! `renderer` has the card laid out, and hands its scene to `painter`. Nothing below `renderer`
//! knows of cards, values or layouts.

mod art;
mod backdrop;
mod cache;
mod draw_list;
mod foil;
mod glyphs;
mod options;
mod overlay;
mod painter;
mod pattern;
mod photo;
mod placeholder;
mod pose;
mod renderer;
mod resample;
mod simd;
mod sprite;
mod sprite_cache;
mod strike;
mod target;
mod warp;

pub use draw_list::{DrawList, Element, Line};
pub use options::DrawOptions;
pub use pose::Pose;
pub use renderer::Renderer;
pub use target::{Alpha, Channels, Image, Rows, Target};
