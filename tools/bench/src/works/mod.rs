//! The works that are measured, a file each.

mod build;
mod first_sight;
mod open;
mod redraw;
mod reload;
mod search;

use crate::Result;
use crate::fixture::Fixture;
use crate::report::Row;

/// Measures one work, given a game's built pool. It fails if the two sides' results differ.
type Measure = fn(&Fixture) -> Result<Vec<Row>>;

pub const WORKS: [(&str, Measure); 6] = [
    ("redraw", redraw::measure),
    ("first-sight", first_sight::measure),
    ("open", open::measure),
    ("search", search::measure),
    ("build", build::measure),
    ("reload", reload::measure),
];
