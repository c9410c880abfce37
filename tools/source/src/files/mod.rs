//! Finding, reading and replacing the files of a project.

mod confine;
mod folder;
mod lock;
mod names;
mod publish;
mod read;
mod system;

pub use confine::{MAX_FILE_BYTES, confine, confine_file, open_plain, read_all, read_within};
pub use folder::{File, Folder, is_scratch};
pub use lock::lock_sources;
pub use names::is_device_name;
pub use publish::{
    Stage, Staged, Unfinished, exit_cleanly, publish, publish_with, refresh, remove_abandoned,
};
pub use system::{is_unused, mark_in_use, real_path, replace};
