//! The formats that hold cards of `mtg`.

use crate::draft::Format;

pub(crate) const FORMATS: &[Format] = &[];
