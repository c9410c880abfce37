//! Translations: the files of `lang/<tag>/`, and the cards that they make of the source's.

mod cards;
mod file;
mod gaps;
mod glossary;
mod phrases;
mod stamp;

pub(crate) use cards::translate;
pub(crate) use file::TranslationFile;
pub(crate) use gaps::Gaps;
pub(crate) use glossary::Glossary;
pub use phrases::{Key, Phrase};
pub use stamp::STAMP_KEY;

use crate::Diagnostic;
use crate::source::{File, Folder};
use cardpress_runtime::internal::same_name;
use stamp::{Stamp, stamp_of};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The file of a language's folder that holds all but its cards.
const GLOSSARY: &str = "game.yaml";
/// Room for a language, its script, its region and a variant or two.
const MAX_TAG_BYTES: usize = 35;
/// Each is baked and checked in full.
const MAX_LANGUAGES: usize = 100;

/// One language's files, read.
pub(crate) struct Language {
    pub glossary: Glossary,
    pub files: Vec<Arc<TranslationFile>>,
}

/// One language's files.
#[derive(Default)]
pub(crate) struct Files<'a> {
    pub glossary: Option<&'a File>,
    pub cards: Vec<&'a File>,
}

/// Whether a word has the form of `en`, `pt-BR` or `zh-Hant`.
pub fn is_tag(tag: &str) -> bool {
    let part = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    tag.len() <= MAX_TAG_BYTES
        && tag.starts_with(|c: char| c.is_ascii_alphabetic())
        && tag.split(['-', '_']).all(part)
}

/// The files of each language, by its tag.
pub(crate) fn list<'a>(
    folder: &'a Folder,
    source: &str,
    report: &mut Vec<Diagnostic>,
) -> BTreeMap<&'a str, Files<'a>> {
    let mut languages = BTreeMap::<&str, Files<'_>>::new();
    for (name, file) in folder.files.iter().filter(|(_, file)| file.has_extension(&["yaml", "yml"]))
    {
        let Some(inside) = name.strip_prefix("lang/") else { continue };
        let (tag, name) = inside.split_once('/').unwrap_or_default();
        let taken = languages.keys().any(|other| *other != tag && same_name(other, tag));
        let why = match tag {
            _ if !is_tag(tag) => "is not in a folder that is named by a language's tag".into(),
            _ if same_name(tag, source) => {
                format!("translates into `{source}`, which the cards are written in")
            }
            _ if taken => "is in a second folder for its language".into(),
            _ if languages.len() == MAX_LANGUAGES && !languages.contains_key(tag) => {
                format!("is past the limit of {MAX_LANGUAGES} languages")
            }
            _ => {
                let files = languages.entry(tag).or_default();
                if name == GLOSSARY {
                    files.glossary = Some(file)
                } else {
                    files.cards.push(file)
                }
                continue;
            }
        };
        let hint = "a translation goes in a folder such as lang/fr/ or lang/pt-BR/; `language` in game.yaml names the cards' own";
        report.push(Diagnostic::error(format!("`{}` {why}", file.shown)).with_hint(hint));
    }
    languages
}
