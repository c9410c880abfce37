//! The works that are measured, a file each.

mod build;
mod cold;
mod editing;
mod export;
mod first_sight;
mod foil;
mod growth;
mod new_width;
mod open;
mod redraw;
mod reload;
mod rich;
mod search;
mod sort;
mod table;

use crate::Result;
use crate::fixture::Fixture;
use crate::report::Row;

/// Measures one work, given a game's built pool. It fails if the two sides' results differ.
type Measure = fn(&Fixture) -> Result<Vec<Row>>;

pub const WORKS: [(&str, Measure); 18] = [
    ("redraw", redraw::measure),
    ("first-sight", first_sight::measure),
    ("new-width", new_width::measure),
    ("first-card", cold::measure_first_card),
    ("gallery", cold::measure_gallery),
    ("table", table::measure),
    ("foil", foil::measure),
    ("rich", rich::measure),
    ("export", export::measure),
    ("threads", export::measure_threads),
    ("open", open::measure),
    ("search", search::measure),
    ("sort", sort::measure),
    ("build", build::measure),
    ("reload", reload::measure),
    ("keystroke", editing::measure_keystroke),
    ("drag", editing::measure_drag),
    ("growth", growth::measure),
];
