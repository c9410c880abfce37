//! The command's arguments, help and output, and the examples of the manual.

mod command;
mod docs;
pub mod help;
mod pipes;
pub mod shell;
