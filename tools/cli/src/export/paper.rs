//! `export pdf` and `export print`.

use cardpress_compiler::Diagnostic;
use cardpress_interchange::export::Job;

#[derive(clap::Args)]
#[group(id = "paper")]
pub struct Arguments {}

pub fn pdf(_: &super::Arguments, _: &Job<'_>) -> Result<String, Diagnostic> {
    todo!()
}

pub fn print(_: &super::Arguments, _: &Job<'_>) -> Result<String, Diagnostic> {
    todo!()
}
