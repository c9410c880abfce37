//! A part of a blob that is read when it is first needed.

use crate::error::{self, Error};
use std::sync::OnceLock;

/// It remembers a failure too, as the damaged part, or as `None` for a blob that is too new.
pub(super) struct Lazy<T>(OnceLock<Result<T, Option<String>>>);

impl<T> Lazy<T> {
    pub fn new() -> Self {
        Self(OnceLock::new())
    }

    #[inline]
    pub fn get_or_load(&self, load: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
        let loaded = self.0.get_or_init(|| {
            load().map_err(|error| match error {
                Error::Damaged(part) => Some(part),
                _ => None,
            })
        });
        loaded.as_ref().map_err(|part| part.as_ref().map_or(Error::TooNew, error::damaged))
    }
}
