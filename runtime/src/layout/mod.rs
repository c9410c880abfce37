//! From a card to its draw list, in card units.

mod draw_list;
mod place;
mod plan;
mod problems;
mod template;

pub use draw_list::{DrawList, Element, Line};
pub(crate) use draw_list::{Placed, PlacedLine, Placement};
pub use plan::Plan;
pub use problems::{Problem, ProblemKind};
pub use template::emphasised;
