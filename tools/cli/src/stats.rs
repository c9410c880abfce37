//! `cardpress stats`.

use crate::Stop;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: &Terminal) -> Result<(), Stop> {
    todo!()
}
