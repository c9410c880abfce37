//! Translations: the files of `lang/<tag>/`, and the cards that they make of the source's.

mod cards;
mod file;
mod glossary;
mod phrases;

pub(crate) use cards::translate;
pub(crate) use file::TranslationFile;
pub(crate) use glossary::Glossary;
pub use phrases::{Key, Phrase};

use crate::Diagnostic;
use crate::Place;
use crate::diagnostic::{Fix, count};
use crate::source::{File, Folder, Kind, Node, Reader};
use cardpress_runtime::format::hash;
use cardpress_runtime::internal::same_name;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The key under which a translation notes the source that it was made from.
pub const STAMP_KEY: &str = "translated_from";
/// The file of a language's folder that holds all but its cards.
const GLOSSARY: &str = "game.yaml";
/// How many warnings of one kind a language gives before the rest are only counted.
const MAX_LISTED: usize = 20;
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
    tag.len() <= 35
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

/// A mark of some source texts, each after its name. Projects hold these, so it never changes.
fn stamp_of<'a>(texts: impl Iterator<Item = (String, &'a str)>) -> String {
    let mut parts: Vec<_> = texts
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| format!("{name}\0{text}\0"))
        .collect();
    parts.sort();
    format!("{:08x}", hash(parts.concat().as_bytes()) as u32)
}

/// What a translation says that it was made from, or where it could.
#[derive(Clone, Debug)]
enum Stamp {
    Given(String, Place),
    /// The place of the translation; and where a key goes in it, with what follows that key.
    Absent(Place, usize, String),
}

impl Stamp {
    /// `None` for a map with nothing in it.
    fn read(reader: &mut Reader<'_>, node: &Node<'_>) -> Option<Self> {
        let Kind::Map { entries, flow } = &node.kind else { return None };
        if let Some(entry) = entries
            .iter()
            .find(|entry| entry.key.as_str().is_some_and(|key| same_name(key, STAMP_KEY)))
        {
            return Some(Self::Given(
                reader.word(&entry.value).unwrap_or_default(),
                reader.place(&entry.value),
            ));
        }
        let own: Vec<_> = entries.iter().filter(|entry| !entry.merged).take(2).collect();
        let before = reader.place(&own.last()?.key);
        let at = before.span.start;
        let after = if *flow {
            ", ".into()
        } else {
            format!("{}{}", reader.source.newline_at(at), " ".repeat(before.column() - 1))
        };
        Some(Self::Absent(reader.place(&own[0].key), at, after))
    }

    fn is_stale(&self, wanted: &str) -> bool {
        matches!(self, Self::Given(own, _) if own != wanted)
    }

    /// `what` names the translation.
    fn check(&self, wanted: &str, what: impl Fn() -> String, gaps: &mut Gaps) {
        match self {
            Self::Given(_, place) if self.is_stale(wanted) => gaps.stale.push(
                place
                    .warning(format!("{} is stale: the source has changed since", what()))
                    .with_hint(format!("bring it up to date, then write `{STAMP_KEY}: {wanted}`")),
            ),
            Self::Given(..) => {}
            Self::Absent(place, at, after) => gaps.unstamped.push(
                place
                    .warning(format!(
                        "{} has no `{STAMP_KEY}`, so nothing can tell when it goes stale",
                        what()
                    ))
                    .with_hint("run `cardpress fix`")
                    .with_fix(Fix::Stamp(*at, format!("{STAMP_KEY}: {wanted}{after}"))),
            ),
        }
    }
}

/// The warnings of one language, by kind. A language that is just begun has thousands.
#[derive(Default)]
pub(crate) struct Gaps {
    missing: Vec<Diagnostic>,
    stale: Vec<Diagnostic>,
    pub unstamped: Vec<Diagnostic>,
    pub drawing: Vec<Diagnostic>,
}

impl Gaps {
    pub fn report(self, game: &str, tag: &str, report: &mut Vec<Diagnostic>) {
        let list =
            format!("`cardpress export csv {game} --lang {tag} --out {tag}.csv` lists them all");
        let (errors, warnings): (Vec<_>, Vec<_>) =
            self.drawing.into_iter().partition(Diagnostic::is_error);
        let (tight, boxes): (Vec<_>, Vec<_>) =
            warnings.into_iter().partition(|found| found.message().contains("only fits"));
        report.extend(errors);
        let next = "mend those that are listed, and check again";
        for (mut found, what, hint) in [
            (self.missing, "missing translation", &*list),
            (self.stale, "stale translation", &*list),
            (self.unstamped, "unmarked translation", "run `cardpress fix`"),
            (tight, "overfull text", next),
            (boxes, "lacking glyph or symbol", next),
        ] {
            crate::diagnostic::arrange(&mut found);
            if found.len() > MAX_LISTED {
                let all = count(found.len(), what);
                report.push(
                    Diagnostic::warning(format!(
                        "`{tag}` has {all}, of which {MAX_LISTED} are listed"
                    ))
                    .with_hint(hint),
                );
            }
            report.extend(found.into_iter().take(MAX_LISTED).map(|found| found.in_language(tag)));
        }
    }
}
