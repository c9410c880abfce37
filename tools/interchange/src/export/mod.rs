//! Cards as pictures, sheets and other programs' sets: a module for each format.

pub mod cdb;
pub mod cockatrice;
pub mod contact;
mod job;
pub mod pdf;
mod picture;
pub mod print;
pub mod tts;

pub use job::{Copies, Job, Shot, View};
pub use picture::{Picture, file_stem, slug};
