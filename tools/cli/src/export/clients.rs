//! `export tts`, `export cockatrice` and `export cdb`.

use cardpress_compiler::Diagnostic;
use cardpress_interchange::export::{self, Job};

#[derive(clap::Args)]
#[group(id = "clients")]
pub struct Arguments {
    /// For tts: the web address that you will upload the folder to, so that others see the cards
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
}

pub fn tts(arguments: &super::Arguments, job: &Job<'_>) -> Result<String, Diagnostic> {
    let mut options = export::tts::Options::default();
    options.base_url.clone_from(&arguments.clients.base_url);
    export::tts::write(job, &options, &arguments.out)
}

pub fn cockatrice(arguments: &super::Arguments, job: &Job<'_>) -> Result<String, Diagnostic> {
    export::cockatrice::write(job, &arguments.out)
}

pub fn cdb(arguments: &super::Arguments, job: &Job<'_>) -> Result<String, Diagnostic> {
    export::cdb::write(job, &arguments.out)
}
