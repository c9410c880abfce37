//! Translations: the files of `lang/<tag>/`, and the cards that they make of the source's.

mod cards;
mod file;
mod gaps;
mod glossary;
mod stamp;

pub use cards::stamp_of_card;
pub(crate) use cards::{needs_translating, texts, translate};
pub(crate) use file::TranslationFile;
pub(crate) use gaps::Gaps;
pub(crate) use glossary::Glossary;
pub use stamp::STAMP_KEY;

use crate::game::is_language_tag;
use crate::read::YAML;
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use cardpress_source::files::{File, Folder};
use stamp::{Stamp, stamp_of};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The file of a language's folder that holds all but its cards.
const GLOSSARY: &str = "game.yaml";
/// Each is baked and checked in full.
const MAX_LANGUAGES: usize = 100;

/// One language's files, once they have been read.
pub(crate) struct Language {
    pub glossary: Glossary,
    pub files: Vec<Arc<TranslationFile>>,
}

/// The files in one language's folder.
#[derive(Default)]
pub struct LanguageFiles<'a> {
    pub glossary: Option<&'a File>,
    pub cards: Vec<&'a File>,
}

/// The files of each language, by its tag.
pub fn list<'a>(
    folder: &'a Folder,
    source: &str,
    report: &mut Vec<Diagnostic>,
) -> BTreeMap<&'a str, LanguageFiles<'a>> {
    let mut languages = BTreeMap::<&str, LanguageFiles<'_>>::new();
    for (name, file) in folder.files.iter().filter(|(_, file)| file.has_extension(&YAML)) {
        let Some(inside) = name.strip_prefix("lang/") else { continue };
        let (tag, name) = inside.split_once('/').unwrap_or_default();
        let taken = languages.keys().any(|other| *other != tag && same_name(other, tag));
        let why = match tag {
            _ if !is_language_tag(tag) => {
                "is not in a folder that is named by a language's tag".into()
            }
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
