//! What differs between two builds, card by card and field by field.

mod identity;
pub mod write;

pub use identity::Break;

use cardpress_runtime::{Card, CardId, Changes, Database, Error, Field, FieldKind, Value};

pub struct Report<'a> {
    /// Added, then removed, then changed, each in id order.
    pub entries: Vec<Entry<'a>>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Added,
    Removed,
    Changed,
}

pub struct Entry<'a> {
    pub status: Status,
    pub card: Card<'a>,
    pub edits: Vec<Edit<'a>>,
    /// Whether its art has other pixels under the same file name.
    pub repainted: bool,
    pub broken: Option<Break<'a>>,
}

/// One value that differs.
#[derive(serde::Serialize)]
pub struct Edit<'a> {
    pub field: &'a str,
    /// From 1.
    pub face: Option<usize>,
    /// `None` for the source's.
    pub language: Option<&'a str>,
    pub old: Option<String>,
    pub new: Option<String>,
}

pub fn builds<'a>(old: &'a Database, new: &'a Database) -> Result<Report<'a>, Error> {
    let changes = Changes::between(old, new);
    let mut breaks = identity::breaks(old, new, &changes);
    let mut translations = Vec::new();
    for tag in new.languages().skip(1).filter(|tag| old.languages().any(|old_tag| old_tag == *tag))
    {
        translations.push((old.in_language(tag)?, new.in_language(tag)?));
    }
    let mut entries = Vec::new();
    for (status, ids, database) in [
        (Status::Added, changes.added(), new),
        (Status::Removed, changes.removed(), old),
        (Status::Changed, changes.changed(), new),
    ] {
        for card in ids.iter().filter_map(|&id| database.card(id)) {
            let edits = in_every_language(old, new, &translations, card.id());
            let repainted =
                status == Status::Changed && card.as_ref().is_repainted_since(old.as_ref());
            let broken = breaks.remove(&card.id());
            entries.push(Entry { status, card, edits, repainted, broken });
        }
    }
    Ok(Report { entries, notes: notes(old, new, &changes) })
}

fn notes(old: &Database, new: &Database, changes: &Changes) -> Vec<String> {
    let mut notes = Vec::new();
    for (own, other, verb) in [(new, old, "added"), (old, new, "removed")] {
        let tags = own.languages().filter(|tag| other.languages().all(|other| other != *tag));
        notes.extend(tags.map(|tag| format!("The language {tag} was {verb}.")));
        let fields = own.fields().filter(|field| other.field(field.id()).is_none());
        notes.extend(fields.map(|field| format!("The field {} was {verb}.", field.name())));
    }
    if changes.is_restyled() {
        notes.push("The fields, layout, frames, symbols or fonts differ.".into());
    }
    notes
}

fn in_every_language<'a>(
    old: &'a Database,
    new: &'a Database,
    translations: &[(&'a Database, &'a Database)],
    id: CardId,
) -> Vec<Edit<'a>> {
    let mut all = edits(old, new, id);
    let in_source = all.len();
    for &(old, new) in translations {
        for edit in edits(old, new, id) {
            // What is not translated repeats the source's edit.
            let repeats = all[..in_source].iter().any(|earlier| {
                (earlier.field, earlier.face, &earlier.old, &earlier.new)
                    == (edit.field, edit.face, &edit.old, &edit.new)
            });
            if !repeats {
                all.push(Edit { language: Some(new.language()), ..edit });
            }
        }
    }
    all
}

fn edits<'a>(old: &'a Database, new: &'a Database, id: CardId) -> Vec<Edit<'a>> {
    let Some((before, after)) = old.card(id).zip(new.card(id)) else { return Vec::new() };
    let mut edits = Vec::new();
    let edit = |field, face, [old, new]: [Option<String>; 2]| {
        (old != new).then_some(Edit { field, face, language: None, old, new })
    };
    let faces = [before, after].map(|card| card.faces().len());
    edits.extend(edit("faces", None, faces.map(|faces| Some(faces.max(1).to_string()))));
    edits.extend(edit("sides", None, [before, after].map(|c| Some(c.sides().len().to_string()))));
    let dropped = old.fields().filter(|field| new.field(field.id()).is_none());
    for field in new.fields().chain(dropped).filter(|field| field.name() != "id") {
        let whole = [before, after].map(|card| spelled(card, field));
        // The name of a card with faces is made of theirs.
        if field.name() != "name" || faces.contains(&0) {
            edits.extend(edit(field.name(), None, whole.clone()));
        }
        for face in 0..faces[0].max(faces[1]) {
            let own = [before, after].map(|card| spelled(card.faces().nth(face)?, field));
            // A face repeats what the faces share.
            let is_shared = (0..2).all(|at| own[at] == whole[at] || face >= faces[at]);
            if !is_shared {
                edits.extend(edit(field.name(), Some(face + 1), own));
            }
        }
    }
    edits.sort_by_key(|edit| edit.face);
    edits
}

/// A value as the source spells it, so that a new label changes no card.
pub fn spelled(card: Card<'_>, field: Field<'_>) -> Option<String> {
    Some(match card.get(field.id())? {
        Value::Enum(variant) => variant.name().into(),
        Value::Flags(flags) => {
            let mut names: Vec<_> = flags.iter().map(|flag| flag.name()).collect();
            names.sort_unstable();
            if names.is_empty() { "none".into() } else { names.join(", ") }
        }
        Value::List(list) => {
            let mut items: Vec<_> = list.iter().collect();
            if field.kind() == FieldKind::Set {
                items.sort_unstable();
            }
            items.join(", ")
        }
        value => value.to_string(),
    })
}
