//! `export tts`, `export cockatrice` and `export cdb`.

use cardpress_compiler::Diagnostic;
use cardpress_interchange::export::Job;

#[derive(clap::Args)]
#[group(id = "clients")]
pub struct Arguments {}

pub fn tts(_: &super::Arguments, _: &Job<'_>) -> Result<String, Diagnostic> {
    todo!()
}

pub fn cockatrice(_: &super::Arguments, _: &Job<'_>) -> Result<String, Diagnostic> {
    todo!()
}

pub fn cdb(_: &super::Arguments, _: &Job<'_>) -> Result<String, Diagnostic> {
    todo!()
}
