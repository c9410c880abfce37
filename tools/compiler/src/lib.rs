//! Your cards are YAML, and your game wants one file that it can map and draw from.
//!
//! This is the compiler behind `cardpress build`, as a library.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use cardpress_compiler::Project;
//!
//! for warning in Project::open(".")?.compiler("ygo")?.build().into_result()? {
//!     eprintln!("{warning}");
//! }
//! # Ok(()) }
//! ```
//!
//! A game's `build.rs` needs only [`build_script()`].
//!
//! The modules are the phases: `source`, `schema` and `layout`, `validate`, `bake`, `emit`.

mod bake;
mod build_script;
mod cache;
mod codegen;
mod compiler;
mod confine;
mod diagnostic;
mod draft;
mod emit;
mod fix;
mod lang;
mod layout;
mod link;
mod progress;
mod project;
mod publish;
mod schema;
mod source;
mod stamp;
mod tally;
mod validate;
mod watch;

pub use build_script::build_script;
pub use compiler::{Compiler, Outcome};
pub use diagnostic::{Diagnostic, Place, Severity};
pub use fix::Fixed;
pub use progress::Progress;
pub use project::Project;
pub use watch::{Rebuild, Watcher};

/// What only Cardpress's own crates need. It changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::codegen::{csharp, rust};
    pub use crate::compiler::art_lenders;
    pub use crate::confine::{confine, confine_file, read_within};
    pub use crate::diagnostic::{count, suggest};
    pub use crate::draft::{Judge, Pair, Shape, Tree, Written, WrittenFile};
    pub use crate::lang::{Key, Phrase, STAMP_KEY, is_tag};
    pub use crate::layout::MAX_BAKED_SIDE;
    pub use crate::project::ASSETS;
    pub use crate::publish::{Stage, Staged, exit_cleanly, publish};
    pub use crate::source::check_card_count;
    pub use crate::tally::{Bar, Tally};
}
