//! `cardpress verify`.

use crate::Stop;
use crate::open::{about, open_blob};
use crate::output::say;
use crate::text::shown;
use cardpress_source::diagnostic::count;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .cards file
    file: PathBuf,
}

pub fn run(Arguments { file }: &Arguments) -> Result<(), Stop> {
    let database = open_blob(file)?;
    database.verify().map_err(|error| about(file, &error))?;
    let cards = count(database.len(), "card");
    say(format!("{} is sound: {cards} of {}", shown(file), database.game()))
}
