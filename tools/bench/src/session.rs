//! A designer who saves one card after another, and a game that shows them.

use crate::Result;
use crate::fixture::Fixture;
use crate::studio::Studio;
use cardpress_runtime::{Live, Renderer};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The real `cardpress watch` in a process of its own, and a reader in this one.
pub struct Session {
    pub studio: Studio,
    pub live: Live,
    folder: PathBuf,
    renderer: Renderer,
    /// Each file's path and text.
    files: Vec<(PathBuf, String)>,
    random: fastrand::Rng,
    saves: usize,
}

impl Session {
    pub const WIDTH: u32 = 401;

    pub fn start(project: &Fixture) -> Result<Self> {
        let studio = Studio::start(&project.path(""))?;
        let folder = project.path("build/live");
        let live = Live::open(folder.join(format!("{}.cards", project.corpus.game)))?;
        let read = |(name, _): (String, _)| {
            let path = project.cards().join(name);
            std::fs::read_to_string(&path).map(|text| (path, text))
        };
        let files = project.corpus.files()?.into_iter().map(read).collect::<Result<_, _>>()?;
        let (renderer, random) = (Renderer::new(), fastrand::Rng::with_seed(1));
        Ok(Self { studio, live, folder, renderer, files, random, saves: 0 })
    }

    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.renderer = Renderer::new().with_budget(bytes);
        self
    }

    pub fn pack_bytes(&self) -> Result<u64> {
        let packs = self
            .folder
            .read_dir()?
            .flatten()
            .filter(|entry| entry.path().extension().is_some_and(|e| e == "pixels"));
        packs.map(|entry| Ok(entry.metadata()?.len())).sum()
    }

    /// Renames a random card, saves its file in place, and draws the card once it has its new name.
    pub fn save_and_see(&mut self) -> Result<()> {
        // A large file is the likelier, as it holds more cards.
        let mut at =
            self.random.usize(..self.files.iter().map(|(_, text)| text.len()).sum::<usize>());
        let mut holds = |(_, text): &&mut (PathBuf, String)| {
            at.checked_sub(text.len()).map(|rest| at = rest).is_none()
        };
        let (path, text) = self.files.iter_mut().find(|file| holds(file)).ok_or("no file")?;
        let card = text[..text.floor_char_boundary(at)].rfind("- id: ").unwrap_or(0);
        let id: u32 = text[card + 6..].lines().next().ok_or("no id")?.parse()?;
        let start = card + text[card..].find("  name: ").ok_or("no name")? + 8;
        self.saves += 1;
        let name = format!("Saved {} Times", self.saves);
        text.replace_range(start..start + text[start..].find('\n').ok_or("no line end")?, &name);
        std::fs::write(path, text)?;

        let saved = Instant::now();
        while self.live.database().card(id).is_none_or(|card| card.name() != name) {
            match self.live.poll().transpose()? {
                None if saved.elapsed() > Duration::from_secs(30) => {
                    return Err("no reload came".into());
                }
                None => std::thread::sleep(Duration::from_micros(500)),
                Some(_) => {}
            }
        }
        let card = self.live.database().card(id).ok_or("no card")?;
        std::hint::black_box(self.renderer.render(&card, Self::WIDTH)?);
        Ok(())
    }
}
