//! Setting one field of a card, in the style that the card is written in.

use super::cards::FACES;
use super::change::{Value, ValueChange};
use super::draft::{Draft, expect};
use super::error::{EditError, Theirs};
use super::files::FileName;
use super::nodes;
use cardpress_core::model::record::MAX_FACES;
use cardpress_core::model::schema::{FieldKind, ID, Schema};
use cardpress_frontend::cards::has_line_like_a_field;
use cardpress_frontend::read::YAML;
use cardpress_interchange::clean_text;
use cardpress_source::yaml::{Entry, Kind, Node, Style};

impl Draft<'_> {
    /// With a `language`, a text goes to the card's translation. Any other value is the same in
    /// every language, so it goes to the card.
    pub fn set_value(
        &mut self,
        change: &ValueChange,
        language: Option<&str>,
    ) -> Result<(), EditError> {
        let ValueChange { id, face, field: name, to, was } = change;
        let (schema, checked) = (self.game.schema.clone(), self.checked_change);
        let Some(field) = schema.find(name).filter(|&field| field != ID) else {
            return Err(EditError::failed(
                format!("`{name}` is not a field that can be set"),
                "see game.yaml",
            ));
        };
        let language = language.filter(|_| self.game.translates(field));
        let mut map = match language {
            Some(tag) => self.translation(*id, tag)?,
            None => self.card(*id)?,
        };
        if let Some(index) = *face {
            map = face_of(map, index, language.is_some())?;
        }
        let found = nodes::get(map, name).and_then(Value::of);
        let [found, was, to] = [&found, was, to].map(|value| value.as_ref().and_then(cleaned));
        expect(checked, found, [&was, &to], Theirs::Value)?;
        match to {
            Some(value) => set(map, &schema, field, &value),
            None => nodes::remove(map, name),
        }
        Ok(())
    }

    /// Has each `[[old]]` in the game's files say `[[new]]`. With a `language`, only that
    /// translation's files are looked through.
    pub fn rename_mentions(
        &mut self,
        old: &str,
        new: &str,
        language: Option<&str>,
    ) -> Result<(), EditError> {
        let folder = language.map(|tag| format!("lang/{tag}/")).unwrap_or_default();
        let files = self.sources.cards.files.iter().filter(|(name, file)| {
            name.starts_with(&folder)
                && file.has_extension(&YAML)
                && file.source().is_ok_and(|source| source.text.contains("[["))
        });
        let names = Vec::from_iter(files.map(|(_, file)| FileName::of_cards(&self.sources, file)));
        for name in names {
            self.roots(&name)?.iter_mut().for_each(|root| rename_in(root, old, new));
        }
        Ok(())
    }
}

/// A translation lists only as many faces as it needs, so with `may_add` more are added.
fn face_of<'a>(
    card: &'a mut Node<'static>,
    index: usize,
    may_add: bool,
) -> Result<&'a mut Node<'static>, EditError> {
    let count = nodes::get(card, FACES).map_or(0, |faces| faces.items().len());
    if index >= if may_add { MAX_FACES } else { count } {
        return Err(EditError::failed(
            "the card no longer has this face",
            "it may have been changed in an editor",
        ));
    }
    let faces = nodes::get_or_add(card, FACES).make_list();
    faces.resize(faces.len().max(index + 1), Node::map([]));
    Ok(&mut faces[index])
}

/// A text that is blank is no value.
fn cleaned(value: &Value) -> Option<Value> {
    let mut items =
        value.items().iter().map(|item| clean_text(item)).filter(|item| !item.is_empty());
    match value {
        Value::Text(_) => items.next().map(Value::Text),
        Value::List(_) => Some(Value::List(items.collect())),
    }
}

fn set(map: &mut Node<'static>, schema: &Schema, field: usize, value: &Value) {
    let def = &schema.fields[field];
    let old = nodes::get(map, &def.name);
    let was_block =
        old.is_some_and(|old| matches!(old.kind, Kind::Scalar { style: Style::Block, .. }));
    // A block under `|-` has no line break at its end, and keeps that sign.
    let was_trimmed =
        was_block && old.and_then(Node::as_str).is_some_and(|old| !old.ends_with('\n'));
    let was_list = old.map_or(def.kind != FieldKind::Art, |old| matches!(old.kind, Kind::List(_)));
    let node = match (value, value.items()) {
        (Value::Text(text), _) if matches!(def.kind, FieldKind::Text | FieldKind::RichText) => {
            let fits_a_block = !nodes::is_flow(map) && !has_line_like_a_field(text, schema);
            match fits_a_block && (was_block || text.contains('\n')) {
                true if was_trimmed => Node::scalar(text.clone(), Style::Block),
                true => Node::scalar(format!("{text}\n"), Style::Block),
                false => Node::text(text),
            }
        }
        (Value::Text(text), _) => nodes::scalar(text),
        (Value::List(_), [only]) if !was_list => Node::text(only),
        (Value::List(items), _) => Node::list(items.iter().map(Node::text)),
    };
    if old.is_some() {
        *nodes::get_or_add(map, &def.name) = node;
        return;
    }
    // A new field goes where game.yaml has it: after the last of those that come before it there.
    let entries = map.make_map();
    let comes_before = |entry: &Entry<'_>| {
        !entry.merged && schema.find(entry.name()).is_some_and(|other| other < field)
    };
    let index = entries.iter().rposition(comes_before).map_or(0, |index| index + 1);
    entries.insert(index, Entry::new(&def.name, node));
}

fn rename_in(node: &mut Node<'static>, old: &str, new: &str) {
    match &mut node.kind {
        Kind::Empty => {}
        Kind::List(items) => items.iter_mut().for_each(|item| rename_in(item, old, new)),
        Kind::Map { entries, .. } => {
            entries.iter_mut().for_each(|entry| rename_in(&mut entry.value, old, new))
        }
        Kind::Scalar { text, .. } => {
            let renamed = |(index, part): (usize, &str)| match part.split_once("]]") {
                Some((name, rest))
                    if index > 0 && name.trim().to_lowercase() == old.to_lowercase() =>
                {
                    format!("{new}]]{rest}")
                }
                _ => part.into(),
            };
            *text = Vec::from_iter(text.split("[[").enumerate().map(renamed)).join("[[").into();
        }
    }
}
