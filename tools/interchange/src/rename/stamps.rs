//! Keeping fresh translations fresh. A translation's `translated_from` is a hash of its source's
//! texts and of their fields' names, so a rename changes it though no word has changed.

use super::edits::{Edits, Replacement, documents};
use super::sites::get;
use cardpress_compiler::Diagnostic;
use cardpress_core::names::name_hash;
use cardpress_frontend::lang::{self, STAMP_KEY};
use cardpress_frontend::phrases::{Key, phrases};
use cardpress_frontend::read::Sources;
use cardpress_source::yaml::Node;
use std::collections::BTreeMap;

/// What a stamp marks.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    /// The card with this id.
    Card(u32),
    /// The keyword whose name has this hash.
    Keyword(u64),
}

/// The stamp that a fresh translation of each card and keyword has.
pub(super) struct Stamps(BTreeMap<Subject, String>);

impl Stamps {
    /// Works them out from the files as they are now. `language` is that of the cards.
    pub fn read(sources: &Sources, language: &str) -> Result<Self, Diagnostic> {
        let mut stamps = BTreeMap::new();
        // They depend on the source alone, so any one language gives them all.
        if let Some(tag) = lang::list(&sources.cards, language, &mut Vec::new()).keys().next() {
            for phrase in phrases(sources, tag)? {
                let Some(stamp) = phrase.stamp else { continue };
                let subject = match phrase.key {
                    Key::Card { id, .. } => Subject::Card(id),
                    Key::Glossary(path) => Subject::Keyword(name_hash(&path[1])),
                };
                stamps.insert(subject, stamp);
            }
        }
        Ok(Self(stamps))
    }
}

/// The edits that give its `new` stamp to each translation that has its `old` one. Any other was
/// stale, and stays so.
pub(super) fn renew(
    sources: &Sources,
    language: &str,
    old: &Stamps,
    new: &Stamps,
) -> Result<Vec<Edits>, Diagnostic> {
    let restamp = |subject: Subject, translation: &Node<'_>, edits: &mut Edits| {
        let node = get(translation, STAMP_KEY);
        match (old.0.get(&subject), new.0.get(&subject)) {
            (Some(old), Some(new)) if old != new && node.as_str() == Some(old.as_str()) => {
                edits.replace_within(node, &[Replacement { span: 0..old.len(), text: new.clone() }])
            }
            _ => Ok(()),
        }
    };
    let mut files = Vec::new();
    for files_of_language in lang::list(&sources.cards, language, &mut Vec::new()).into_values() {
        if let Some(glossary) = files_of_language.glossary {
            let source = glossary.source()?;
            let mut edits = Edits::new(&source);
            for document in &documents(&source)? {
                for keyword in get(document, "keywords").entries() {
                    let subject = Subject::Keyword(name_hash(keyword.name()));
                    restamp(subject, &keyword.value, &mut edits)?;
                }
            }
            files.push(edits);
        }
        for file in files_of_language.cards {
            let source = file.source()?;
            let mut edits = Edits::new(&source);
            for card in documents(&source)?.iter().flat_map(Node::items) {
                if let Some(id) = get(card, "id").as_str().and_then(|id| id.trim().parse().ok()) {
                    restamp(Subject::Card(id), card, &mut edits)?;
                }
            }
            files.push(edits);
        }
    }
    Ok(files)
}
