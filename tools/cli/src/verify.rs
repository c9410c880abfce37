//! `cardpress verify`.

use crate::Stop;
use crate::open::{Patches, about, open_blob, open_patch};
use crate::output::say;
use crate::text::shown;
use cardpress_runtime::Database;
use cardpress_source::diagnostic::count;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .cards file
    file: PathBuf,
    #[command(flatten)]
    patches: Patches,
}

pub fn run(Arguments { file, patches }: &Arguments) -> Result<(), Stop> {
    let mut database = open_blob(file)?;
    verify(&database, file)?;
    for patch in patches.files() {
        database = open_patch(&database, patch)?;
        verify(&database, patch)?;
    }
    Ok(())
}

/// `file` is the last that was laid on the database. Any before it are known to be sound.
fn verify(database: &Database, file: &Path) -> Result<(), Stop> {
    database.verify().map_err(|error| about(file, &error))?;
    let cards = count(database.len(), "card");
    say(format!("{} is sound: {cards} of {}", shown(file), database.game()))
}
