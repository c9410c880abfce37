//! The parameters that say how a card is drawn, which its picture and its elements share.

use crate::http::{Params, Refusal};
use cardpress_runtime::{Database, DrawOptions, Modification, ModifyError};

pub(super) fn options(params: &Params) -> Result<DrawOptions, Refusal> {
    let mut options = DrawOptions::new()
        .art(params.number_or("art", 0)?)
        .bounds(params.text("bounds") == "1")
        .back(params.text("back") == "1")
        // In hundredths of the light's round.
        .tilt(f32::from(params.number_or::<u8>("tilt", 0)?) / 100.0);
    if let Some(name) = params.all("style").last() {
        options = options.style(name);
    }
    if let Some(name) = params.all("finish").last() {
        options = options.finish(name);
    }
    Ok(options)
}

/// Each `set`, in order.
pub(super) fn modifications<'a>(
    database: &'a Database,
    params: &'a Params,
) -> impl Iterator<Item = Result<Modification, ModifyError>> {
    params.all("set").map(|text| Modification::parse(database, text))
}
