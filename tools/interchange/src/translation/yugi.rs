//! The languages of YAML Yugi's cards.

use super::store::Store;
use super::{Offer, Report, japanese};
use crate::cards::{CardValidator, Value, clean};
use crate::import::found::{Collected, FoundCard, Sink};
use crate::import::ygo::without_italics;
use crate::import::ygo::yugi::{self, PARTS};
use crate::import::{collect, detect, ids};
use cardpress_compiler::{Diagnostic, Project};
use cardpress_core::names::same_name;
use cardpress_frontend::phrases::Key;
use cardpress_source::diagnostic::{DiagnosticExt, Location, count};
use cardpress_source::text::Source;
use cardpress_source::yaml::{Document, Node};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// Each field, and its key in the files.
const FIELDS: [(&str, &str); 3] =
    [("name", "name"), ("pendulum_text", "pendulum_effect"), ("text", "text")];
/// A found card carries its place in [`Found::texts`] under this name, until it has its id.
const PLACE: &str = "place";

#[derive(Default)]
struct Found {
    found_cards: Vec<Collected>,
    /// The file that is being read.
    file: PathBuf,
    keys: HashSet<String>,
    /// Of each found card: a language, a field and its text.
    texts: Vec<Vec<(String, &'static str, String)>>,
}

impl Sink for Found {
    fn card(&mut self, mut found: FoundCard) {
        if self.keys.insert(found.key.clone()) {
            found.values.push((PLACE, Some(Value::Number(self.found_cards.len() as i64))));
            self.found_cards.push(Collected { card: found, location: Location::file(&self.file) });
        }
    }

    // The import of the cards has told of these.
    fn skip(&mut self, _: &str, _: &str) {}

    fn note(&mut self, _: &str, _: &str) {}
}

impl Found {
    fn read(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.file = path.into();
        match yugi::recognises(&detect::head(path)?) {
            true => yugi::each_entry(path, &mut |json| self.add(json)),
            false => Ok(()),
        }
    }

    fn add(&mut self, json: &Json) {
        yugi::card(json, self);
        if self.texts.len() == self.found_cards.len() {
            return;
        }
        let keys = FIELDS.iter().map(|(_, key)| *key).chain(PARTS);
        let tags = keys.filter_map(|key| json[key].as_object()).flat_map(|texts| texts.keys());
        let mut texts = Vec::new();
        for tag in BTreeSet::from_iter(tags) {
            for (field, key) in FIELDS {
                let mut parts = Vec::from_iter(json[key][tag].as_str());
                if parts.is_empty() && field == "text" {
                    parts.extend(PARTS.iter().filter_map(|part| json[part][tag].as_str()));
                }
                let text = clean(without_italics(&parts.join("\n")));
                texts.extend((!text.is_empty()).then(|| (tag.clone(), field, text)));
            }
        }
        self.texts.push(texts);
    }
}

/// Writes the translations that some files have for cards that were just imported from them.
pub fn import_languages(
    project: &Project,
    game: &str,
    files: &[impl AsRef<Path>],
    tags: &[String],
    dry_run: bool,
) -> Result<Report, Diagnostic> {
    let _turn = (!dry_run).then(|| cardpress_source::files::lock_sources(project.root()));
    let (validator, written) = CardValidator::open(project, game)?;
    let (mut found, told) = (Found::default(), &mut crate::import::Report::default());
    for file in files {
        collect::within(file.as_ref(), told)?.iter().try_for_each(|path| found.read(path))?;
    }
    let entries = ids::assign(found.found_cards, &written, told);
    let known = BTreeSet::from_iter(found.texts.iter().flatten().map(|(tag, ..)| &**tag));
    let (mut report, mut done) = (Report { dry_run, ..Report::default() }, HashSet::new());
    for tag in tags {
        let tag = *known
            .iter()
            .find(|known| same_name(known, tag))
            .ok_or_else(|| lacking(tag, &known))?;
        if !done.insert(tag) {
            continue;
        }
        let store = Store::open(project, game, tag)?;
        let marks =
            BTreeMap::from_iter(store.phrases.iter().map(|phrase| (&phrase.key, &phrase.stamp)));
        let (mut offers, mut to_come) = (BTreeMap::new(), 0);
        for entry in &entries {
            let Some(&Value::Number(place)) = entry.card.get(PLACE) else { continue };
            let texts = found.texts[place as usize].iter().filter(|(own, ..)| own == tag);
            to_come += usize::from(dry_run && entry.before.is_none() && texts.clone().count() > 0);
            for (_, field, text) in texts {
                let key = Key::Card { id: entry.id, face: None, field: (*field).into() };
                if let Some(&mark) = marks.get(&key) {
                    let (text, mark) = (text.clone(), mark.clone());
                    offers.insert(key, Offer { text, is_confirmed: true, mark });
                }
            }
        }
        if tag == "ja" && !store.has_glossary() {
            offers.extend(store.phrases.iter().filter_map(|phrase| {
                let text = japanese::term(&phrase.key)?.into();
                Some((phrase.key.clone(), Offer { text, is_confirmed: true, mark: None }))
            }));
        }
        if to_come > 0 {
            report.lines.push(format!("would translate {} into {tag}", count(to_come, "new card")));
        }
        store.accept(&offers, &validator, &mut report)?;
        report.lines.extend(font_advice(project, game, &store.tag));
    }
    report.finish(project)
}

fn lacking(tag: &str, known: &BTreeSet<&str>) -> Diagnostic {
    let others = Vec::from_iter(known.iter().copied().filter(|tag| *tag != "en"));
    let hint = match others.is_empty() {
        true => "only YAML Yugi's files hold other languages, and these hold none".into(),
        false => format!("they have: {}", others.join(", ")),
    };
    Diagnostic::error(format!("the files have no text in `{tag}`, so no translation is written"))
        .with_hint(hint)
}

/// No built-in font has Chinese, Japanese or Korean.
fn font_advice(project: &Project, game: &str, tag: &str) -> Option<String> {
    let faces = [("ja", ""), ("ko", "#1"), ("zh-CN", "#2"), ("zh-TW", "#3")];
    let (_, face) = faces.iter().find(|(known, _)| same_name(known, tag))?;
    let layout = format!("assets-src/{game}/layout.yaml");
    let document = Source::read(&layout, &project.root().join(&layout)).and_then(Document::parse);
    let languages =
        document.iter().flat_map(Document::roots).filter_map(|root| root.get("languages"));
    let has_fonts = languages.flat_map(Node::entries).any(|entry| same_name(entry.name(), tag));
    (!has_fonts).then(|| {
        format!(
            "`{tag}` needs a font: put one, such as Noto Serif CJK, in assets-src/{game}/fonts/, \
             and add to {layout}:\n  languages:\n    {tag}: {{ fallback: NotoSerifCJK-Regular.ttc{face} }}"
        )
    })
}
