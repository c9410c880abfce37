//! From a scene to pixels, and the draw list, which is a game's view of a scene.
//!
//! `renderer` has the card laid out, and hands its scene to `painter`. Nothing below `renderer`
//! knows of cards, values or layouts.

mod art;
mod backdrop;
mod cache;
mod corners;
mod dashes;
mod draw_list;
mod edge;
mod effects;
mod foil;
mod framing;
mod glyphs;
mod gradient;
mod groups;
mod key;
mod layer;
mod leaves;
mod mask;
mod options;
mod outline;
mod overlay;
mod page;
mod painter;
mod parts;
mod pattern;
mod photo;
mod pictures;
mod pixel;
mod placeholder;
mod pose;
mod renderer;
mod resample;
mod scene_key;
mod shadow;
mod shape;
mod simd;
mod size;
mod spans;
mod sprite;
mod store;
mod strike;
mod target;
mod tint;
mod tooltips;
mod warming;
mod warp;

pub use cache::RenderCache;
pub use draw_list::{DrawList, Element, Line};
pub use options::DrawOptions;
pub use pose::Pose;
pub use renderer::Renderer;
pub use size::CardSize;
pub use spans::{Span, SpanKind};
pub use target::{Alpha, Channels, Image, Rows, Target};
pub use tooltips::TextOptions;
