//! One file of translated cards.

use super::{STAMP_KEY, Stamp};
use crate::cards::slips;
use crate::game::Game;
use crate::value;
use cardpress_core::model::record::OwnedCell;
use cardpress_core::model::schema::ID;
use cardpress_core::names::same_name;
use cardpress_source::diagnostic::{Diagnostic, brief, suggest};
use cardpress_source::text::Source;
use cardpress_source::yaml::{Node, Reader, parse};
use std::ops::Range;
use std::sync::Arc;

/// It depends on the file and the game, and not on the cards.
#[derive(Debug)]
pub(crate) struct TranslationFile {
    pub key: u64,
    pub source: Arc<Source>,
    pub(crate) cards: Vec<Translation>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(crate) struct Translation {
    pub id: u32,
    /// Where the id is written.
    pub head: Range<usize>,
    /// The values of the whole card, then those of each face.
    pub rows: Vec<Vec<Value>>,
    pub stamp: Option<Stamp>,
}

#[derive(Debug)]
pub(crate) struct Value {
    pub field: usize,
    pub cell: OwnedCell,
    pub span: Range<u32>,
}

impl TranslationFile {
    pub fn read(game: &Game, source: Arc<Source>, key: u64) -> Self {
        let mut diagnostics = Vec::new();
        let is_text = |key: &str| game.schema.find(key).is_some_and(|field| game.translates(field));
        let documents = parse(&source, &is_text, &mut diagnostics).unwrap_or_default();
        let (reader, mut cards) =
            (&mut Reader { source: &source, report: &mut diagnostics }, Vec::new());
        for document in &documents {
            for node in slips::cards(reader, document, &game.schema) {
                cards.extend(translation(reader, node, game));
            }
        }
        drop(documents);
        Self { key, source, cards, diagnostics }
    }
}

fn translation<'n>(
    reader: &mut Reader<'_>,
    node: &'n Node<'n>,
    game: &Game,
) -> Option<Translation> {
    let get = |wanted: &str| {
        slips::entries(node)
            .iter()
            .find(|entry| entry.key.as_str().is_some_and(|key| same_name(key, wanted)))
    };
    let mut rows = vec![values(reader, node, game, &["id", "faces", STAMP_KEY])];
    for face in get("faces").map_or(&[][..], |entry| entry.value.items()) {
        rows.push(values(reader, face, game, &[]));
    }
    let Some(entry) = get("id").filter(|entry| !entry.value.is_empty()) else {
        let first = slips::entries(node).first().map_or(node, |entry| &entry.key);
        return reader.fail(
            first,
            "this translation has no id",
            "add `id: …`, with the id of the card that it translates",
        );
    };
    let id = value::read(reader, &entry.value, &game.schema.fields[ID])?.number?.try_into().ok()?;
    Some(Translation { id, head: entry.value.span.clone(), rows, stamp: Stamp::read(reader, node) })
}

fn values<'n>(
    reader: &mut Reader<'_>,
    node: &'n Node<'n>,
    game: &Game,
    others: &[&str],
) -> Vec<Value> {
    let mut values = Vec::<Value>::new();
    let mut keys = Vec::<(usize, &Node<'_>)>::new();
    for (key, entry) in reader.entries(node) {
        if others.iter().any(|other| same_name(other, &key)) {
            continue;
        }
        let Some(field) = game.schema.find(&key).filter(|&field| game.translates(field)) else {
            let fields = (0..game.fields.len()).filter(|&field| game.translates(field));
            let hint = match game.schema.find(&key) {
                Some(_) => {
                    "remove it; the labels of values are translated in this folder's game.yaml"
                        .into()
                }
                None => suggest(&key, fields.map(|field| &*game.schema.fields[field].name)),
            };
            reader.reject(
                &entry.key,
                format!("`{}` is not a field that is translated", brief(&key)),
                hint,
            );
            continue;
        };
        if let Some((_, first)) = keys.iter().find(|(known, _)| *known == field) {
            reader.twice(first, &entry.key);
        }
        keys.push((field, &entry.key));
        let span = entry.value.span.start as u32..entry.value.span.end as u32;
        let cell = value::read(reader, &entry.value, &game.schema.fields[field])
            .filter(|cell| !cell.text.is_empty());
        values.extend(cell.map(|cell| Value { field, cell, span }));
    }
    values
}
