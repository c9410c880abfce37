//! The same jobs, done with the libraries that a game would otherwise use.

pub mod cairo;
pub mod sqlite;
