//! A language's `game.yaml`: labels, keywords, and the layout's fixed words.

use super::{Gaps, LanguageFiles, STAMP_KEY, Stamp, stamp_of};
use crate::game::Game;
use crate::game::keywords::{blanks, check_blanks};
use crate::layout::Wording;
use cardpress_core::markup::{Token, tokens};
use cardpress_core::model::schema::{FieldKind, KeywordDef, Schema};
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt, PlaceExt, brief, suggest};
use cardpress_source::yaml::{Node, Reader, parse};
use std::collections::BTreeMap;

const WORDS: &str = "words";
const KEYWORDS: &str = "keywords";

/// A game's own words, in one language.
pub(crate) struct Glossary {
    pub schema: Schema,
    /// Each text of the layout that is translated, and where.
    pub words: BTreeMap<String, Wording>,
    pub(crate) terms: Vec<Term>,
}

/// One text that a glossary may translate.
pub(crate) struct Term {
    /// The keys that lead to it.
    pub path: Vec<String>,
    pub source: String,
    /// A card prints it, so a translation is missed.
    pub is_printed: bool,
    pub translation: Option<Wording>,
    /// Of a keyword: the mark of its source, and the one that the translation has.
    pub stamps: Option<(String, Option<Stamp>)>,
}

impl Glossary {
    /// `words` are the layout's texts.
    pub fn read(
        game: &Game,
        tag: &str,
        words: &[String],
        files: &LanguageFiles<'_>,
        gaps: &mut Gaps,
        report: &mut Vec<Diagnostic>,
    ) -> Self {
        let schema = Schema { language: tag.into(), ..game.schema.clone() };
        let mut glossary = Self { schema, words: BTreeMap::new(), terms: Vec::new() };
        let mut terms = Vec::new();
        let mut add = |path: &[&str], source: &str, is_printed| {
            let path = path.iter().map(|&key| key.into()).collect();
            terms.push(Term {
                path,
                source: source.into(),
                is_printed,
                translation: None,
                stamps: None,
            });
        };
        glossary.each_text(|path, text, is_printed, _| add(path, text, is_printed));
        words.iter().for_each(|text| add(&[WORDS, text], text, has_letters(text)));
        for term in terms.iter_mut().filter(|term| term.path[0] == KEYWORDS) {
            let keyword =
                game.schema.keywords.list.iter().find(|keyword| keyword.name == term.path[1]);
            term.stamps = keyword.map(|keyword| (stamp(keyword), None));
        }
        let file =
            files.glossary.and_then(|file| file.source().map_err(|error| report.push(error)).ok());
        if let Some(source) = &file
            && let Some(documents) = parse(source, &|_| false, report)
        {
            let reader = &mut Reader { source, report };
            let root = reader.only(&documents);
            read(reader, root, 0, &mut terms.iter_mut().collect::<Vec<_>>());
        }

        let mut rest = terms.iter();
        glossary.each_text(|_, text, _, blanks| {
            if let Some(Wording { text: own, place }) =
                rest.next().and_then(|term| term.translation.as_ref())
            {
                report.extend(blanks.and_then(|blanks| check_blanks(own, blanks, place.clone())));
                text.clone_from(own);
            }
        });
        glossary.words = rest
            .filter_map(|term| Some((term.source.clone(), term.translation.clone()?)))
            .collect();
        for term in &terms {
            if let (Some((wanted, Some(stamp))), Some("name")) =
                (&term.stamps, term.path.last().map(String::as_str))
            {
                stamp.check(
                    wanted,
                    || format!("the translation of the keyword `{}`", term.path[1]),
                    gaps,
                );
            }
        }
        let missing = Vec::from_iter(terms.iter().filter(|term| term.is_missing()));
        for same in
            missing.chunk_by(|a, b| a.path[..a.path.len() - 1] == b.path[..b.path.len() - 1])
        {
            let (parents, keys) = (
                &same[0].path[..same[0].path.len() - 1],
                same.iter().filter_map(|term| term.path.last()),
            );
            let keys = Vec::from_iter(keys.map(|key| format!("`{}`", brief(key)))).join(", ");
            let warning = Diagnostic::warning(format!(
                "`{}` has no translation of {keys}",
                parents.join(".")
            ));
            gaps.missing.push(warning.with_hint(format!("add it there, in lang/{tag}/game.yaml")));
        }
        Self { terms, ..glossary }
    }

    /// Visits each text of the game with its path, whether a card prints it, and its `${…}`s.
    fn each_text(&mut self, mut visit: impl FnMut(&[&str], &mut String, bool, Option<&[&str]>)) {
        visit(&["title"], &mut self.schema.title, false, None);
        for field in &mut self.schema.fields {
            let is_printed = field.kind == FieldKind::Boolean;
            visit(&["fields", &field.name, "label"], &mut field.label, is_printed, None);
            for variant in &mut field.variants {
                visit(
                    &["fields", &field.name, "values", &variant.name],
                    &mut variant.label,
                    true,
                    None,
                );
            }
        }
        for keyword in &mut self.schema.keywords.list {
            let blank = keyword.clone();
            let blanks = blanks(&blank, &self.schema.fields);
            visit(&[KEYWORDS, &blank.name, "name"], &mut keyword.shown, true, None);
            visit(&[KEYWORDS, &blank.name, "text"], &mut keyword.text, true, Some(&blanks));
            visit(&[KEYWORDS, &blank.name, "reminder"], &mut keyword.reminder, true, Some(&blanks));
        }
        if !self.schema.keywords.list.is_empty() {
            visit(
                &["keyword_style"],
                &mut self.schema.keywords.keyword_style,
                false,
                Some(&["keyword"]),
            );
            visit(
                &["reminder_style"],
                &mut self.schema.keywords.reminder_style,
                false,
                Some(&["reminder"]),
            );
        }
    }
}

impl Term {
    pub fn is_missing(&self) -> bool {
        self.is_printed && self.translation.is_none() && self.source.contains(char::is_alphabetic)
    }
}

/// A layout's text with only punctuation round its fields may be translated, and need not be.
fn has_letters(template: &str) -> bool {
    let after_field = |(index, part): (usize, _)| {
        if index == 0 { part } else { str::split_once(part, '}').unwrap_or_default().1 }
    };
    let literals = template.split("${").enumerate().map(after_field);
    literals
        .flat_map(tokens)
        .any(|token| matches!(token, Token::Text(text) if text.contains(char::is_alphabetic)))
}

fn stamp(keyword: &KeywordDef) -> String {
    stamp_of([("text".into(), &*keyword.text), ("reminder".into(), &*keyword.reminder)].into_iter())
}

/// Reads a value of the file into the terms whose paths lead to it.
fn read<'n>(reader: &mut Reader<'_>, node: &'n Node<'n>, depth: usize, terms: &mut [&mut Term]) {
    if let [term] = terms
        && term.path.len() == depth
    {
        reader.check_comment(node, false);
        let text = if node.is_empty() { None } else { reader.prose(node) };
        // The spaces at the ends of a layout's text part it from the next.
        let text = text
            .map(|text| if term.path[0] == WORDS { text.into_owned() } else { text.trim().into() });
        term.translation = text
            .filter(|text| !text.is_empty())
            .map(|text| Wording { text, place: reader.place(node) });
        return;
    }
    let section =
        terms.first().filter(|_| depth > 0).map(|term| term.path[0].clone()).unwrap_or_default();
    let is_keyword = section == KEYWORDS && depth == 2;
    if is_keyword {
        let stamp = Stamp::read(reader, node);
        terms
            .iter_mut()
            .filter_map(|term| term.stamps.as_mut())
            .for_each(|(_, own)| own.clone_from(&stamp));
    }
    for (key, entry) in reader
        .entries(node)
        .into_iter()
        .filter(|(key, _)| !(is_keyword && same_name(key, STAMP_KEY)))
    {
        let leads =
            |other: &String| if section == WORDS { *other == key } else { same_name(other, &key) };
        let mut inner: Vec<_> = terms
            .iter_mut()
            .filter(|term| term.path.get(depth).is_some_and(leads))
            .map(|term| &mut **term)
            .collect();
        if !inner.is_empty() {
            read(reader, &entry.value, depth + 1, &mut inner);
            continue;
        }
        let mut known: Vec<_> =
            terms.iter().filter_map(|term| Some(&**term.path.get(depth)?)).collect();
        known.dedup();
        // The source may have dropped it, which must not stop the build.
        let warning = reader
            .place(&entry.key)
            .warning(format!("the game has no `{}` here to translate", brief(&key)));
        reader.report.push(warning.with_hint(format!("remove it, or {}", suggest(&key, known))));
    }
}
