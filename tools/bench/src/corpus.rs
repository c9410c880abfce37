//! The real cards of each game, which lie outside the repository.

use crate::Result;
use serde::Deserialize;
use std::path::Path;

/// The repository's root.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct Corpus {
    pub game: &'static str,
    /// From the repository's root.
    folder: &'static str,
    /// Phrases that few cards have, of rare letters and of common ones.
    pub phrases: &'static [&'static str],
    /// Reads one file with serde_yaml, into the game's own struct.
    pub parse: fn(&str) -> Result<Vec<Entry>>,
}

/// What the peers need of a card of any game.
pub struct Entry {
    pub id: u32,
    pub name: String,
    pub text: String,
}

pub const YGO: Corpus = Corpus {
    game: "ygo",
    folder: "../shared/corpus/ygo/classic",
    phrases: &[
        "piercing battle damage",
        "toss a coin",
        "Blue-Eyes",
        "cannot be destroyed by battle",
        "draw 2 cards",
        "Spell Counter",
        "take control",
        "negate the attack",
        "equal to the",
        "no card says this",
    ],
    parse: parse_ygo,
};

impl Corpus {
    /// The name and the text of each file, in the order of their names.
    pub fn files(&self) -> Result<Vec<(String, String)>> {
        let folder = Path::new(ROOT).join(self.folder);
        let entries = folder.read_dir().map_err(|e| format!("cannot read {}: {e}", self.folder))?;
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".yaml") {
                files.push((name, std::fs::read_to_string(entry.path())?));
            }
        }
        files.sort();
        Ok(files)
    }

    /// Every card, in id order.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (_, text) in self.files()? {
            entries.extend((self.parse)(&text)?);
        }
        entries.sort_by_key(|entry| entry.id);
        Ok(entries)
    }
}

fn parse_ygo(yaml: &str) -> Result<Vec<Entry>> {
    /// Words are borrowed from the file, which is the least work for serde_yaml.
    #[derive(Deserialize)]
    #[expect(dead_code, reason = "parsing these fields is the work that is timed")]
    struct Card<'a> {
        id: &'a str,
        name: String,
        frame: &'a str,
        attribute: Option<&'a str>,
        level: Option<u8>,
        race: Option<&'a str>,
        abilities: Option<Vec<&'a str>>,
        atk: Option<&'a str>,
        def: Option<&'a str>,
        property: Option<&'a str>,
        text: String,
        disclaimer: Option<String>,
    }
    let entry = |card: Card| Ok(Entry { id: card.id.parse()?, name: card.name, text: card.text });
    serde_yaml::from_str::<Vec<Card>>(yaml)?.into_iter().map(entry).collect()
}
