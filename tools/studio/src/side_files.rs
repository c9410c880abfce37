//! Noticing changes to the files that no build reads: art choices, decks and the ban list.

use cardpress_compiler::Project;
use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) const ART_CHOICES: &str = "art-choices.txt";
pub(crate) const DECKS: &str = "decks";

/// A hash of their names, sizes and times.
pub(crate) fn version(project: &Project, game: &str) -> u64 {
    let folder = project.root().join("cards-src").join(game);
    let decks = folder.join(DECKS).read_dir().into_iter().flatten().flatten();
    let mut paths =
        Vec::from_iter(decks.map(|entry| entry.path()).chain([folder.join(ART_CHOICES)]));
    paths.sort();
    let mut hasher = DefaultHasher::new();
    for path in paths {
        let found = path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        (path, found).hash(&mut hasher);
    }
    hasher.finish()
}
