//! `cardpress export csv`.

use crate::Stop;
use crate::terminal::Terminal;

pub fn run(_: &super::Arguments, _: &Terminal) -> Result<(), Stop> {
    todo!()
}
