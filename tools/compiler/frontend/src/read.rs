//! The first phase: listing a game's files. Each is opened only when a later phase wants it.

use cardpress_core::hash;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::{File, Folder};
use cardpress_source::text::Source;
use std::path::Path;
use std::sync::Arc;

/// The folder of a project that has each game's cards and its `game.yaml`.
pub const CARDS: &str = "cards-src";
/// The folder of a project that has each game's layout and pictures.
pub const ASSETS: &str = "assets-src";
pub const YAML: [&str; 2] = ["yaml", "yml"];

/// A game's two folders, as they were when they were listed.
#[derive(Debug)]
pub struct Sources {
    /// The game's name.
    pub game: String,
    pub cards: Folder,
    pub assets: Folder,
}

/// Lists the files of a game of the project at `root`.
pub fn sources(root: &Path, game: &str, report: &mut Vec<Diagnostic>) -> Sources {
    let [cards, assets] =
        [CARDS, ASSETS].map(|top| Folder::list(root, format!("{top}/{game}"), report));
    Sources { game: game.into(), cards, assets }
}

impl Sources {
    /// A hash of the names, sizes and times of the files that a build reads.
    pub fn fingerprint(&self) -> u64 {
        let yaml = self.cards.files.values().filter(|file| file.has_extension(&YAML));
        let files = yaml.chain(self.assets.files.values());
        hash(&files.flat_map(|file| file.identity().to_le_bytes()).collect::<Vec<_>>())
    }

    pub(crate) fn game_file(&self, report: &mut Vec<Diagnostic>) -> Option<Arc<Source>> {
        open(&self.cards, "game.yaml", report)
    }

    pub(crate) fn layout_file(&self, report: &mut Vec<Diagnostic>) -> Option<Arc<Source>> {
        open(&self.assets, "layout.yaml", report)
    }

    /// The files that hold cards in the language that the game is written in.
    pub fn card_files(&self) -> impl Iterator<Item = &File> {
        let is_other = |name: &str| {
            name == "game.yaml" || name.starts_with("lang/") || name.starts_with("decks/")
        };
        let files = self.cards.files.iter().filter(move |(name, _)| !is_other(name));
        files.map(|(_, file)| file).filter(|file| file.has_extension(&YAML))
    }
}

fn open(folder: &Folder, name: &str, report: &mut Vec<Diagnostic>) -> Option<Arc<Source>> {
    let file = folder.find("", name).map_err(|why| {
        let (message, hint) = folder.explain("", name, why);
        Diagnostic::error(message).with_hint(hint)
    });
    file.and_then(|(_, file)| file.source()).map_err(|error| report.push(error)).ok()
}

/// Reports the errors among some results, and gives the rest.
pub fn successes<T>(results: Vec<Result<T, Diagnostic>>, report: &mut Vec<Diagnostic>) -> Vec<T> {
    let sift = |result: Result<T, _>| result.map_err(|error| report.push(error)).ok();
    results.into_iter().filter_map(sift).collect()
}
