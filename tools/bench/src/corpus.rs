//! The real cards of each game, which lie outside the repository.

use crate::{ROOT, Result};
use serde::Deserialize;
use std::path::Path;
use std::process::Command;

pub struct Corpus {
    pub game: &'static str,
    /// From the repository's root: a folder of card files, or a file to import.
    source: &'static str,
    /// The works that are not measured on it.
    pub without: &'static [&'static str],
    /// Phrases that few cards have, of rare letters and of common ones.
    pub phrases: &'static [&'static str],
    /// A field of numbers to sort by.
    pub stat: &'static str,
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
    source: "../shared/corpus/ygo/classic",
    without: &[],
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
    stat: "atk",
    parse: parse_ygo,
};

pub const MTG: Corpus = Corpus {
    game: "mtg",
    source: "../shared/corpus/mtg/pool.jsonl",
    // These depend on no game's fields or layout.
    without: &["open", "reload", "export", "threads", "growth"],
    phrases: &[
        "double strike",
        "flip a coin",
        "Llanowar",
        "counter target spell",
        "draw two cards",
        "loyalty counter",
        "gain control",
        "prevent all combat damage",
        "equal to the",
        "no card says this",
    ],
    stat: "mana_value",
    parse: parse_mtg,
};

impl Corpus {
    /// The name and the text of each file, in the order of their names.
    pub fn files(&self) -> Result<Vec<(String, String)>> {
        let (mut folder, project) = (Path::new(ROOT).join(self.source), tempfile::tempdir()?);
        if folder.is_file() {
            let command = crate::command::build()?;
            for arguments in
                [["init", self.game, "--empty"], ["import", self.game, &folder.to_string_lossy()]]
            {
                let output =
                    Command::new(&command).args(arguments).current_dir(&project).output()?;
                if !output.status.success() {
                    return Err(String::from_utf8_lossy(&output.stderr).into());
                }
            }
            folder = project.path().join("cards-src").join(self.game);
        }
        let mut entries: Vec<_> =
            folder.read_dir().map_err(|e| format!("cannot read {}: {e}", self.source))?.collect();
        let mut files = Vec::new();
        while let Some(entry) = entries.pop() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_dir() {
                entries.extend(entry.path().read_dir()?);
            } else if name.ends_with(".yaml") && name != "game.yaml" {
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

fn parse_mtg(yaml: &str) -> Result<Vec<Entry>> {
    /// A card or a face. serde_yaml skips the other fields, which is less work for it.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Card {
        id: u32,
        name: String,
        text: String,
        faces: Vec<Card>,
    }
    let entry = |card: Card| {
        let text = card.faces.into_iter().fold(card.text, |text, face| text + "\n" + &face.text);
        Entry { id: card.id, name: card.name, text }
    };
    Ok(serde_yaml::from_str::<Vec<Card>>(yaml)?.into_iter().map(entry).collect())
}
