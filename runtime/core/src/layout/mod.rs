//! From one card's values to a [`crate::scene::Scene`].

mod lines;
mod place;
mod prepared;
mod problems;
mod template;

pub use place::{SceneBuilder, SceneRequest};
pub use prepared::PreparedLayout;
pub use problems::{Checker, Checklist, Problem, ProblemKind};
pub use template::emphasised;
