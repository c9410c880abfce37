//! Going from one build of a game to the next.

mod changes;
#[cfg(feature = "reload")]
mod live;

pub use changes::Changes;
#[cfg(feature = "reload")]
pub use live::Live;
