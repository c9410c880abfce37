//! Making a card of each row.

use super::cell::{self, written_value};
use super::claims::numbered_name;
use super::columns::{Bound, label};
use super::grid::Detail;
use super::likeness::{exported, says};
use super::order::{self, SHEET_ORDER};
use super::pairing::{Old, Paired, Pairing};
use super::pictures::Pictures;
use super::table::Row;
use super::{Import, markup};
use crate::cards::{Card, Value, line};
use crate::import::Report;
use crate::import::ids::{Entry, Fresh};
use cardpress_runtime::FieldKind;
use std::collections::HashSet;

pub(super) const FORMULA_HINT: &str =
    "open the sheet in a spreadsheet, mend any formula that shows an error, and save it";

/// An entry for each row that is new or changed.
pub(super) fn entries<'a>(
    import: &Import<'_>,
    pairing: Pairing<'a, '_>,
    olds: &[Old<'a>],
    pictures: &mut Pictures,
    report: &mut Report,
) -> Vec<Entry<'a>> {
    let Import { table, validator, .. } = *import;
    let mut names = names_afterwards(import, &pairing, olds);
    let known_names = names.clone();
    let is_known = |words: &str| {
        words.strip_prefix('#').is_some_and(|id| id.parse::<u32>().is_ok())
            || known_names.contains(&words.to_lowercase())
            || validator.starts_with_keyword(words)
    };
    let places = places(import, &pairing.rows, olds);
    let claimed = pairing.rows.iter().filter_map(|row| row.claim.id);
    let ids = olds.iter().map(|old| old.written.id).chain(claimed);
    let mut fresh = Fresh::new(ids, olds.iter().map(|old| old.card));
    let (mut entries, mut seen, mut number) = (Vec::new(), HashSet::new(), 0);
    for (index, Paired { row, mut claim, old }) in pairing.rows.into_iter().enumerate() {
        let old_card = old.map(|old| old.card);
        let mut card = card(import, row, old_card, &is_known);
        if card.faces.is_empty() && written_value(&card, "name").1.is_none() {
            if let Some(old) = old_card {
                claim.name = old.name();
            } else {
                number = number.max(index + 1);
                while !names.insert(numbered_name(number).to_lowercase()) {
                    number += 1;
                }
                claim.name = numbered_name(number);
                report.note(&claim.name, &row.location, "the row has no name, so it is numbered");
            }
            card.fields.retain(|(field, _)| field != "name");
            card.fields.insert(0, ("name".into(), Some(Value::Text(claim.name.clone()))));
        }
        if !seen.insert(row.contents()) {
            let remark = "the row is the same as one above, and is a card of its own";
            let hint = "if it is a slip, delete the row and import with `--prune`";
            report.advise(&claim.name, &row.location, remark, hint);
        }
        for bound in &import.columns.bound {
            if let Some(Remark { text, hint }) = remark(import, row, bound, old_card, &is_known) {
                let text = format!("in `{}`, {text}", label(table, bound.column));
                report.advise(&claim.name, &row.location, &text, hint);
            }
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
        let spelled = |field| old_card.map_or(field, |old| written_value(old, field).0).to_owned();
        if let Some(&place) = places.get(index) {
            card.fields.push((spelled(SHEET_ORDER), Some(Value::Number(place))));
        }
        let found = pictures.gather(&mut card, old_card, row, validator, report);
        if found.is_empty() && old_card.is_some_and(|old| is_within(&card, old)) {
            report.unchanged += 1;
            continue;
        }
        card.fields.insert(0, (spelled("id"), Some(Value::Number(id.into()))));
        let (location, before) = (row.location.clone(), old.map(|old| old.written));
        entries.push(Entry { id, card, pictures: found, location, before });
    }
    entries
}

/// The names, in lower case, that cards and faces will have once the sheet is in.
fn names_afterwards(
    import: &Import<'_>,
    pairing: &Pairing<'_, '_>,
    olds: &[Old<'_>],
) -> HashSet<String> {
    let is_renamed = |row: &&Paired<'_, '_>| {
        row.claim.is_named && !row.claim.name.contains('?') && import.options.prune
    };
    let renamed = pairing.rows.iter().filter(is_renamed).filter_map(|row| row.old);
    let renamed = renamed.filter(|old| old.card.faces.is_empty()).map(|old| old.written.id);
    let left_out: HashSet<_> = renamed.chain(pairing.pruned.iter().copied()).collect();
    let kept = olds.iter().filter(|old| !left_out.contains(&old.written.id));
    let columns = import.columns.bound.iter().filter(|bound| bound.field == "name");
    let new_names = columns.flat_map(|bound| import.table.values(bound.column)).map(line);
    let old_names = kept.flat_map(|old| old.card.parts().map(Card::name));
    old_names.chain(new_names).map(|name| name.to_lowercase()).collect()
}

/// Each row's number in the sheet's order. There are none if the game keeps no such order, or if a
/// column gives it.
fn places(import: &Import<'_>, rows: &[Paired<'_, '_>], olds: &[Old<'_>]) -> Vec<i64> {
    let has_column = import.columns.bound.iter().any(|bound| bound.field == SHEET_ORDER);
    if has_column || import.validator.kind(SHEET_ORDER) != Some(FieldKind::Integer) {
        return Vec::new();
    }
    let current = Vec::from_iter(rows.iter().map(|row| order::of(row.old?.card)));
    order::numbers(&current, olds.iter().filter_map(|old| order::of(old.card)).max())
}

struct Remark {
    text: &'static str,
    hint: &'static str,
}

/// What a designer should know about how a cell is read.
fn remark(
    import: &Import<'_>,
    row: &Row<'_>,
    bound: &Bound,
    old: Option<&Card>,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Remark> {
    const UNICODE_HINT: &str = "save the sheet as CSV UTF-8 or as XLSX";
    let (detail, cell) = (row.details.get(&bound.column), row.cell(bound.column).unwrap_or(""));
    let is_rich = bound.kind == Some(FieldKind::RichText);
    let before =
        old.filter(|_| cell.contains('?')).map(|old| exported(old, bound, import.validator));
    let before = before.unwrap_or_default();
    let has_fewer_signs = cell.matches('?').count() > before.matches('?').count()
        && before.contains(|sign: char| !sign.is_ascii() && !cell.contains(sign));
    let has_struck_words = matches!(detail, Some(Detail::Styled(own)) if own.had_struck_words)
        || is_rich && markup::has_struck_words(cell);
    let field = import.validator.field(&bound.field).filter(|def| def.kind == FieldKind::Enum);
    let value = field.and_then(|field| Some(&field.variants[field.find_variant(cell)?]));
    let is_other_grade =
        value.is_some_and(|variant| variant.name.ends_with('-') != cell.ends_with('-'));
    let (text, hint) = match detail {
        _ if is_other_grade => (
            "values that differ only by a hyphen are read as one",
            "make the field a `text` in game.yaml, to keep them apart",
        ),
        Some(Detail::Error) => {
            ("a formula shows an error, so the value is left as it was", FORMULA_HINT)
        }
        Some(Detail::Unsaved) => {
            ("a formula has no saved result, so the value is left as it was", FORMULA_HINT)
        }
        _ if matches!(detail, Some(Detail::Date)) || is_day_and_month(cell) => (
            "the spreadsheet took the value for a date",
            "if it is none, format the column as text and type it again",
        ),
        _ if cell::has_lost_signs(cell, &before) => {
            ("some signs were saved as `?`, so the value is left as it was", UNICODE_HINT)
        }
        _ if has_fewer_signs => ("some signs may have been saved as `?`", UNICODE_HINT),
        _ if has_struck_words => (
            "words that are struck out are left out",
            "delete them from the sheet, or clear the style",
        ),
        _ if is_rich && markup::has_unknown_reference(cell, is_known) => (
            "`[[…]]` names no card or keyword, so its brackets are printed",
            "mend the name, or write `\\[[` to print them",
        ),
        _ => return None,
    };
    Some(Remark { text, hint })
}

/// Excel saves what it made of `1/2` in a CSV file as `2-Jan`.
fn is_day_and_month(cell: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    cell.split_once('-')
        .is_some_and(|(day, month)| day.parse::<u8>().is_ok() && MONTHS.contains(&month))
}

fn card(
    import: &Import<'_>,
    row: &Row<'_>,
    old: Option<&Card>,
    is_known: &dyn Fn(&str) -> bool,
) -> Card {
    let given = || import.columns.bound.iter().filter(|bound| row.cell(bound.column).is_some());
    let filled = given().filter(|bound| row.filled(bound.column).is_some());
    // A face that the sheet has no column for stays.
    let kept = (1..=old.map_or(0, |old| old.faces.len()))
        .filter(|&part| given().all(|bound| bound.part != part));
    let faces = filled.map(|bound| bound.part).chain(kept).max().unwrap_or_default();
    let mut card = Card { fields: Vec::new(), faces: vec![Card::default(); faces] };
    for bound in given().filter(|bound| bound.part <= faces) {
        let before = old.and_then(|old| old.parts().nth(bound.part));
        let (field, value) =
            before.map_or((&*bound.field, None), |before| written_value(before, &bound.field));
        let text = bound.text(row).unwrap_or_default();
        // A text that has not changed may name a card that is deleted now.
        let is_as_before = old.is_some_and(|old| says(row, bound, old, import.validator))
            && !(import.options.prune && markup::has_unknown_reference(&text, is_known));
        let value = match &*bound.field {
            _ if is_as_before => value.cloned(),
            "name" if !text.is_empty() => Some(Value::Text(line(&text))),
            _ => cell::read(&text, bound.kind, is_known),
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
    let is_same = |(field, value): &(String, Option<Value>), old: &Card| {
        crate::cards::same(value.as_ref(), old.get(field))
    };
    card.faces.len() == old.faces.len()
        && card
            .parts()
            .zip(old.parts())
            .all(|(new, old)| new.fields.iter().all(|field| is_same(field, old)))
}
