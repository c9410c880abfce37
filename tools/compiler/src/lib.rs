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

// `compiler/driver.rs` runs the five phases. The first three are in `cardpress-frontend`, and the
// last two are `bake` and `emit`.
mod bake;
mod build_script;
mod cache;
mod compiler;
mod emit;
mod fix;
mod project;
mod watch;

pub use build_script::build_script;
pub use cardpress_frontend::progress::Progress;
pub use cardpress_source::diagnostic::{Diagnostic, Place, Severity};
pub use compiler::{BuildOptions, Compiler, Outcome};
pub use fix::Fixed;
pub use project::Project;
pub use watch::{Rebuild, Watcher};
