//! A game as the code works with it. The compiler makes these types from YAML, and [`crate::format`]
//! reads them from a blob, but they know nothing of either.

pub mod break_hints;
pub mod build;
pub mod color;
pub mod contour;
pub mod cost;
pub mod derive;
pub mod fonts;
pub mod formula;
pub mod geometry;
pub mod ids;
pub mod layout;
pub mod pictures;
pub mod record;
pub mod schema;
pub mod string_pool;
pub mod transform;
