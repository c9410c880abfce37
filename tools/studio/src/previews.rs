//! The latest previews, which are kept until the page has asked for their pictures.

use cardpress_core::blob::Blob;
use cardpress_frontend::memo::lock;
use cardpress_runtime::Database;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// A drag has one on its way for the card and one for the strip, in each open tab.
const MAX_KEPT: usize = 8;

#[derive(Default)]
pub(crate) struct Previews(Mutex<VecDeque<Arc<Database>>>);

/// A hash of the preview's tables. It has 48 bits, so that JavaScript's numbers hold it.
fn number_of(database: &Database) -> u64 {
    let blob: &Blob = database.as_ref();
    blob.build().id >> 16
}

impl Previews {
    /// Gives the number by which it is found again.
    pub fn keep(&self, database: Database) -> u64 {
        let (number, mut kept) = (number_of(&database), lock(&self.0));
        kept.truncate(MAX_KEPT - 1);
        kept.push_front(database.into());
        number
    }

    pub fn get(&self, number: u64) -> Option<Arc<Database>> {
        lock(&self.0).iter().find(|database| number_of(database) == number).cloned()
    }
}
