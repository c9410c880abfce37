//! `export tts`, `export cockatrice` and `export cdb`.

use super::drawn::Drawn;
use crate::Stop;
use crate::terminal::Terminal;
use cardpress_interchange::export::{cdb, cockatrice, tts};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Tts {
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The web address that you will upload the folder to, so that others see the cards
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    #[command(flatten)]
    cards: Drawn,
}

#[derive(clap::Args)]
pub struct Cockatrice {
    /// The folder to write, or an .xml file to write with its pictures beside it
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    cards: Drawn,
}

#[derive(clap::Args)]
pub struct Cdb {
    /// The folder to write, or a .cdb file to write with its pictures beside it
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    cards: Drawn,
}

impl Tts {
    pub fn run(&self, terminal: &Terminal) -> Result<(), Stop> {
        let mut options = tts::Options::default();
        options.base_url.clone_from(&self.base_url);
        self.cards.export(&self.out, terminal, |job| tts::write(job, &options, &self.out))
    }
}

impl Cockatrice {
    pub fn run(&self, terminal: &Terminal) -> Result<(), Stop> {
        self.cards.export(&self.out, terminal, |job| cockatrice::write(job, &self.out))
    }
}

impl Cdb {
    pub fn run(&self, terminal: &Terminal) -> Result<(), Stop> {
        self.cards.export(&self.out, terminal, |job| cdb::write(job, &self.out))
    }
}
