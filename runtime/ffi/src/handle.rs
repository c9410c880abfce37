//! The handle of a database, which the functions of most other modules take.

use cardpress_runtime::Database;
use std::sync::Arc;

/// One game's cards, with all that drawing them needs.
pub struct CardpressDatabase(pub(crate) Arc<Database>);
