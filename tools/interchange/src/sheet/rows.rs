//! Making a card of each row.

use super::cell::{self, written_value};
use super::columns::Columns;
use super::pairing::{self, Old, says};
use super::table::{Row, Table};
use crate::cards::{Card, CardValidator, Value, WrittenFile, line};
use crate::import::Report;
use crate::import::ids::{Entry, Fresh};
use crate::import::pictures::holds;
use cardpress_runtime::FieldKind;
use cardpress_source::files::read_within;
use std::collections::HashSet;
use std::path::Path;

/// An entry for each row that is new or changed.
pub(super) fn entries<'a>(
    table: &Table<'_>,
    columns: &Columns,
    files: &'a [WrittenFile],
    validator: &CardValidator,
    report: &mut Report,
) -> Vec<Entry<'a>> {
    let olds = Old::all(files);
    let Some(pairs) = pairing::find(table, columns, &olds, validator, report) else {
        return Vec::new();
    };

    let old_names = olds.iter().flat_map(|old| old.card.parts().map(Card::name));
    let faces = columns.bound.iter().filter(|bound| bound.field == "name");
    let new_names = faces.flat_map(|bound| table.values(bound.column)).map(String::from);
    let names: HashSet<_> = old_names.chain(new_names).map(|name| name.to_lowercase()).collect();
    let is_known = |words: &str| {
        words.strip_prefix('#').is_some_and(|id| id.parse::<u32>().is_ok())
            || names.contains(&words.to_lowercase())
            || validator.starts_with_keyword(words)
    };

    let claimed = pairs.iter().filter_map(|(claim, _)| claim.id);
    let ids = olds.iter().map(|old| old.written.id).chain(claimed);
    let mut fresh = Fresh::new(ids, olds.iter().map(|old| old.card));
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for (row, (claim, old)) in table.rows.iter().zip(pairs) {
        let all = 0..table.headers.len();
        if !seen.insert(all.map(|column| row.cell(column)).collect::<Vec<_>>()) {
            report.note(
                &claim.name,
                &row.location,
                "the row is the same as one above, and is a card of its own",
            );
        }
        let mut marked = (0..table.headers.len()).filter_map(|column| row.filled(column));
        let escapes = |cell: &str| {
            cell::rich(cell, &is_known).matches("\\[[").count() > cell.matches("\\[[").count()
        };
        if marked.any(|cell| cell.contains("[[") && escapes(cell)) {
            report.note(
                &claim.name,
                &row.location,
                "`[[…]]` names no card or keyword, so its brackets are printed",
            );
        }
        let mut card = card(row, columns, old.map(|old| old.card), validator, &is_known);
        if card.faces.is_empty() && written_value(&card, "name").1.is_none() {
            if old.is_none() {
                report.note(&claim.name, &row.location, "the row has no name, so it is numbered");
            }
            let name = old.map_or_else(|| claim.name.clone(), |old| old.card.name());
            card.fields.retain(|(field, _)| field != "name");
            card.fields.insert(0, ("name".into(), Some(Value::Text(name))));
        }
        let (id, key) = match (old, claim.id) {
            (Some(old), _) => (old.written.id, claim.key),
            (None, Some(id)) => (id, claim.key),
            (None, None) => {
                let (id, key) = fresh.take(claim.key.as_ref().unwrap_or(&claim.name));
                (id, claim.key.or(key))
            }
        };
        if let Some(key) = key.filter(|_| validator.kind("key").is_some()) {
            card.fields.push(("key".into(), Some(Value::Text(key))));
        }
        if old.is_some_and(|old| is_within(&card, old.card)) {
            report.unchanged += 1;
            continue;
        }
        let spelled = old.map_or("id", |old| written_value(old.card, "id").0);
        card.fields.insert(0, (spelled.into(), Some(Value::Number(id.into()))));
        let pictures = pictures(&mut card, row.folder, validator);
        entries.push(Entry {
            id,
            card,
            pictures,
            location: row.location.clone(),
            before: old.map(|old| old.written),
        });
    }
    entries
}

fn card(
    row: &Row<'_>,
    columns: &Columns,
    old: Option<&Card>,
    validator: &CardValidator,
    is_known: &dyn Fn(&str) -> bool,
) -> Card {
    let given = || columns.bound.iter().filter(|bound| row.cell(bound.column).is_some());
    let filled = given().filter(|bound| row.filled(bound.column).is_some());
    // A face that the sheet has no column for stays.
    let kept = (1..=old.map_or(0, |old| old.faces.len()))
        .filter(|&part| given().all(|bound| bound.part != part));
    let faces = filled.map(|bound| bound.part).chain(kept).max().unwrap_or_default();
    let mut card = Card { fields: Vec::new(), faces: vec![Card::default(); faces] };
    for bound in given().filter(|bound| bound.part <= faces) {
        let before = old.and_then(|old| old.parts().nth(bound.part));
        let (field, value) =
            before.map_or((&*bound.field, None), |own| written_value(own, &bound.field));
        let value = match row.filled(bound.column) {
            _ if old.is_some_and(|old| says(row, bound, old, validator)) => value.cloned(),
            Some(text) if bound.field == "name" => Some(Value::Text(line(text))),
            text => cell::read(text.unwrap_or_default(), validator.kind(field), is_known),
        };
        let part = if bound.part == 0 { &mut card } else { &mut card.faces[bound.part - 1] };
        part.fields.push((field.into(), value));
    }
    if let Some(old) = old.filter(|_| given().all(|bound| bound.part == 0)) {
        card.faces.clone_from(&old.faces);
    }
    card
}

fn is_within(card: &Card, old: &Card) -> bool {
    card.faces.len() == old.faces.len()
        && card.parts().zip(old.parts()).all(|(new, old)| {
            new.fields.iter().all(|(field, value)| value.as_ref() == old.get(field))
        })
}

/// The pictures that a card names, which lie beside its sheet and not yet in the art folder.
fn pictures(card: &mut Card, folder: &Path, validator: &CardValidator) -> Vec<(String, Vec<u8>)> {
    let mut found: Vec<_> =
        card.faces.iter_mut().flat_map(|face| pictures(face, folder, validator)).collect();
    let is_art = |field: &str| validator.kind(field) == Some(FieldKind::Art);
    for (_, value) in card.fields.iter_mut().filter(|(field, _)| is_art(field)) {
        let names = match value {
            Some(Value::Text(name)) => std::slice::from_mut(name),
            Some(Value::List(names)) => names,
            _ => continue,
        };
        for name in names {
            let path = name.replace('\\', "/");
            let file = path.rsplit('/').next().unwrap_or_default();
            match read_within(folder, &folder.join(&path)) {
                // The art folder may hold another picture, to which an earlier import gave this name.
                Ok(bytes) if validator.art(name).is_some_and(|own| holds(&own, &bytes)) => {}
                Ok(bytes) => found.push((name.clone(), bytes)),
                Err(_) if validator.art(name).is_none() && validator.art(file).is_some() => {
                    *name = file.into()
                }
                Err(_) => {}
            }
        }
    }
    found
}
