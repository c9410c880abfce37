//! Making a card of each row, and finding the card that it was before.

use super::cell;
use super::columns::{Bound, Columns, fold};
use super::table::{Row, Table};
use crate::Report;
use crate::card::{Card, clean, line};
use crate::draft::Value;
use crate::ids::{Entry, FIRST_DERIVED, derive};
use cardpress_compiler::internal::{Judge, Written, WrittenFile};
use cardpress_runtime::FieldKind;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Component, Path};

/// Comparing the rows and the cards of one name is quadratic, so past this they pair in order.
const MAX_COMPARED: usize = 100;

/// A card of the project.
struct Old<'a> {
    written: &'a Written,
    file: usize,
    card: Card,
}

/// What a row says of which card it is.
struct Claim {
    id: Option<u32>,
    key: Option<String>,
    name: String,
}

/// A field as a card spells it, and its value.
pub(super) fn written_value<'a>(card: &'a Card, field: &'a str) -> (&'a str, Option<&'a Value>) {
    let exact = card.fields.iter().find(|(own, _)| own == field);
    let found = exact.or_else(|| card.fields.iter().find(|(own, _)| fold(own) == fold(field)));
    found.map_or((field, None), |(own, value)| (own, value.as_ref()))
}

/// An entry for each row that is new or changed.
pub(super) fn entries<'a>(
    table: &Table<'_>,
    columns: &Columns,
    files: &'a [WrittenFile],
    judge: &Judge,
    report: &mut Report,
) -> Vec<Entry<'a>> {
    let mut olds = Vec::new();
    for (file, cards) in files.iter().map(|file| &file.cards).enumerate() {
        let old =
            |written: &'a Written| Old { written, file, card: Card::from_tree(&written.tree) };
        olds.extend(cards.iter().map(old));
    }
    let claims = claims(table, columns, &olds, report);
    let alike = |row: usize, old: &Old<'_>| {
        let same = |bound: &&Bound| says(&table.rows[row], bound, &old.card, judge);
        columns.bound.iter().filter(same).count()
    };
    let found = pair(&claims, &olds, &alike);
    if is_another_sheet(table, columns, &found, &olds, judge) {
        let hint = "give its rows ids and names that no other sheet has; to replace the cards, delete them first";
        claims.iter().for_each(|claim| {
            report.skip(
                &claim.name,
                "this sheet would overwrite cards that it has little in common with",
                Some(hint),
            )
        });
        return Vec::new();
    }
    report_gone(&olds, &found, report);

    let old_names = olds.iter().flat_map(|old| old.card.parts().map(Card::name));
    let faces = columns.bound.iter().filter(|bound| bound.field == "name");
    let new_names = faces.flat_map(|bound| table.values(bound.column)).map(String::from);
    let names: HashSet<_> = old_names.chain(new_names).map(|name| name.to_lowercase()).collect();
    let is_known = |words: &str| {
        words.strip_prefix('#').is_some_and(|id| id.parse::<u32>().is_ok())
            || names.contains(&words.to_lowercase())
            || judge.starts_with_keyword(words)
    };

    let mut ids: HashSet<_> = olds.iter().map(|old| old.written.id).collect();
    ids.extend(claims.iter().filter_map(|claim| claim.id));
    let key_of = |old: &Old<'_>| old.card.text("key").map_or_else(|| old.card.name(), String::from);
    let mut keys: HashSet<_> = olds.iter().map(|old| key_of(old).to_lowercase()).collect();
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for ((row, claim), old) in table.rows.iter().zip(claims).zip(found) {
        let old = old.map(|old| &olds[old]);
        let all = 0..table.headers.len();
        if !seen.insert(all.map(|column| row.cell(column)).collect::<Vec<_>>()) {
            report.note(&claim.name, "the row is the same as one above, and is a card of its own");
        }
        let mut marked = (0..table.headers.len()).filter_map(|column| row.filled(column));
        let escapes = |cell: &str| {
            cell::rich(cell, &is_known).matches("\\[[").count() > cell.matches("\\[[").count()
        };
        if marked.any(|cell| cell.contains("[[") && escapes(cell)) {
            report
                .note(&claim.name, "`[[…]]` names no card or keyword, so its brackets are printed");
        }
        let mut card = card(row, columns, old.map(|old| &old.card), judge, &is_known);
        if card.faces.is_empty() && written_value(&card, "name").1.is_none() {
            if old.is_none() {
                report.note(&claim.name, "the row has no name, so it is numbered");
            }
            let name = old.map_or_else(|| claim.name.clone(), |old| old.card.name());
            card.fields.retain(|(field, _)| field != "name");
            card.fields.insert(0, ("name".into(), Some(Value::Text(name))));
        }
        let (id, key) = match (old, claim.id) {
            (Some(old), _) => (old.written.id, claim.key),
            (None, Some(id)) => (id, claim.key),
            (None, None) => {
                let stem = claim.key.as_ref().unwrap_or(&claim.name);
                let mut all =
                    [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem} ({n})")));
                let key = all.find(|key| keys.insert(key.to_lowercase())).unwrap_or_default();
                let mut tries = (0..).map(|attempt| derive(&key, attempt));
                let id = tries.find(|&id| ids.insert(id)).unwrap_or_default();
                let needed = key != claim.name || id != derive(&key, 0);
                (id, claim.key.or(needed.then_some(key)))
            }
        };
        if let Some(key) = key.filter(|_| judge.kind("key").is_some()) {
            card.fields.push(("key".into(), Some(Value::Text(key))));
        }
        if old.is_some_and(|old| is_within(&card, &old.card)) {
            report.unchanged += 1;
            continue;
        }
        let spelled = old.map_or("id", |old| written_value(&old.card, "id").0);
        card.fields.insert(0, (spelled.into(), Some(Value::Number(id.into()))));
        let pictures = pictures(&mut card, row.folder, judge);
        entries.push(Entry { id, card, pictures, before: old.map(|old| old.written) });
    }
    entries
}

fn claims(
    table: &Table<'_>,
    Columns { identity, bound }: &Columns,
    olds: &[Old<'_>],
    report: &mut Report,
) -> Vec<Claim> {
    let number = |cell: &str| cell.parse::<u32>().ok().filter(|&id| id > 0);
    let given = identity.id.map(|column| table.values(column)).unwrap_or_default();
    let mut uses = HashMap::<_, usize>::new();
    given.iter().for_each(|cell| *uses.entry(*cell).or_default() += 1);
    let numbers: HashSet<_> = given.iter().filter_map(|cell| number(cell)).collect();
    let are_ids = numbers.len() == given.len();
    if let Some(column) = identity.id.filter(|_| !are_ids) {
        let header = &table.headers[column];
        report.say(format!(
            "`{header}` is not all different whole numbers from 1, so it is kept as `key`, and ids are assigned"
        ));
    }
    let mut free: HashSet<_> = olds.iter().map(|old| old.written.id).collect();
    // Of the rows that share an id, the one with its card's name keeps it.
    let names: HashMap<_, _> = olds.iter().map(|old| (old.written.id, old.card.name())).collect();
    let id_of = |row: &Row<'_>| number(row.filled(identity.id?)?);
    let is_named_alike = |row: &Row<'_>| {
        let name = identity.name.and_then(|column| row.filled(column)).map(line);
        name.is_some() && name.as_ref() == id_of(row).and_then(|id| names.get(&id))
    };
    let owned: HashSet<_> =
        table.rows.iter().filter(|row| is_named_alike(row)).filter_map(id_of).collect();
    let claim = |(index, row): (usize, &Row<'_>)| {
        let names = bound.iter().filter(|bound| bound.field == "name");
        let of_faces: Vec<_> = names.filter_map(|bound| row.filled(bound.column)).collect();
        let name = match identity.name.and_then(|column| row.filled(column)) {
            Some(name) => line(name),
            None if of_faces.is_empty() => format!("Card {}", index + 1),
            None => of_faces.join(" // "),
        };
        let cell = identity.id.and_then(|column| row.filled(column));
        let id = cell.and_then(number).filter(|id| {
            are_ids || (is_named_alike(row) || !owned.contains(id)) && free.remove(id)
        });
        let own = identity.key.and_then(|column| row.filled(column)).map(line);
        let from_id = cell.filter(|_| id.is_none()).map(|cell| match uses[cell] {
            1 => line(cell),
            _ => line(&format!("{cell} {name}")),
        });
        Claim { id, key: own.or(from_id), name }
    };
    table.rows.iter().enumerate().map(claim).collect()
}

/// Each row's card: by id, else by key, else by name. Of several, the most `alike` is taken.
fn pair(
    claims: &[Claim],
    olds: &[Old<'_>],
    alike: &dyn Fn(usize, &Old<'_>) -> usize,
) -> Vec<Option<usize>> {
    let (mut found, mut taken) = (vec![None; claims.len()], vec![false; olds.len()]);
    type Mark<'m, T> = &'m dyn Fn(&T) -> Option<String>;
    let mut pass = |of_row: Mark<'_, Claim>, of_card: &dyn Fn(&Old<'_>) -> Option<String>| {
        let mut groups = BTreeMap::<String, (Vec<usize>, Vec<usize>)>::new();
        for (row, claim) in claims.iter().enumerate().filter(|(row, _)| found[*row].is_none()) {
            of_row(claim).into_iter().for_each(|mark| groups.entry(mark).or_default().0.push(row));
        }
        for (at, old) in olds.iter().enumerate().filter(|(at, _)| !taken[*at]) {
            let group = of_card(old).and_then(|mark| groups.get_mut(&mark));
            group.into_iter().for_each(|group| group.1.push(at));
        }
        for (rows, cards) in groups.into_values() {
            let mut pairs: Vec<_> = rows.iter().copied().zip(cards.iter().copied()).collect();
            if (2..=MAX_COMPARED).contains(&rows.len().max(cards.len())) {
                pairs =
                    rows.iter().flat_map(|&row| cards.iter().map(move |&at| (row, at))).collect();
                pairs.sort_by_cached_key(|&(row, at)| Reverse(alike(row, &olds[at])));
            }
            for (row, at) in pairs {
                if found[row].is_none() && !taken[at] {
                    (found[row], taken[at]) = (Some(at), true);
                }
            }
        }
    };
    let id = |old: &Old<'_>| Some(old.written.id.to_string());
    let key = |old: &Old<'_>| old.card.text("key").map(String::from);
    let name = |old: &Old<'_>| Some(line(&old.card.name()).to_lowercase());
    pass(&|claim| claim.id.map(|id| id.to_string()), &id);
    pass(&|claim| claim.key.clone().or(claim.id.map(|id| id.to_string())), &key);
    // A game may have no `key` field to record it in.
    pass(&|claim| claim.key.as_ref().map(|key| derive(key, 0).to_string()), &id);
    let is_bare = |claim: &Claim| claim.id.is_none() && claim.key.is_none();
    pass(&|claim| is_bare(claim).then(|| claim.name.to_lowercase()), &name);
    // A sheet may gain its ids after its first import.
    let had_none = |old: &Old<'_>| old.written.id >= FIRST_DERIVED && key(old).is_none();
    pass(&|claim| Some(claim.name.to_lowercase()), &|old| name(old).filter(|_| had_none(old)));
    found
}

/// Two sheets may each number their rows from 1, or have no names. Most of the rows that find a card
/// then differ from it in their name and in most else.
fn is_another_sheet(
    table: &Table<'_>,
    Columns { identity, bound }: &Columns,
    found: &[Option<usize>],
    olds: &[Old<'_>],
    judge: &Judge,
) -> bool {
    let pairs = Vec::from_iter(
        table.rows.iter().zip(found).filter_map(|(row, old)| Some((row, &olds[(*old)?].card))),
    );
    let is_stranger = |(row, old): &&(&Row<'_>, &Card)| {
        let filled = bound.iter().filter(|bound| row.filled(bound.column).is_some());
        let (same, other): (Vec<_>, Vec<_>) =
            filled.partition(|bound| says(row, bound, old, judge));
        let is_renamed = identity
            .name
            .and_then(|column| row.filled(column))
            .is_none_or(|name| line(name) != old.name());
        let has_text = other.iter().any(|bound| {
            matches!(judge.kind(&bound.field), Some(FieldKind::Text | FieldKind::RichText))
        });
        is_renamed && has_text && other.len() >= 2 && other.len() > same.len()
    };
    let least = if identity.id.is_some() { 2 } else { 1 };
    pairs.len() >= least && pairs.iter().filter(is_stranger).count() * 2 > pairs.len()
}

/// Only of the files that the sheet has cards in, as a game may be made of several sheets.
fn report_gone(olds: &[Old<'_>], found: &[Option<usize>], report: &mut Report) {
    let kept: HashSet<_> = found.iter().flatten().copied().collect();
    let files: HashSet<_> = found.iter().flatten().map(|&at| olds[at].file).collect();
    let is_gone =
        |at: &usize| !kept.contains(at) && (files.is_empty() || files.contains(&olds[*at].file));
    let gone: Vec<_> = (0..olds.len()).filter(is_gone).map(|at| olds[at].card.name()).collect();
    if !gone.is_empty() {
        report.say(format!("not in the sheet, and kept: {}", crate::report::listed(&gone)));
    }
}

/// Whether a row's cell is what an export of the card would put there.
fn says(row: &Row<'_>, Bound { column, part, field }: &Bound, card: &Card, judge: &Judge) -> bool {
    let value = card.parts().nth(*part).and_then(|part| written_value(part, field).1);
    row.cell(*column).is_none_or(|own| own == clean(&cell::write(value, judge.kind(field))))
}

fn card(
    row: &Row<'_>,
    columns: &Columns,
    old: Option<&Card>,
    judge: &Judge,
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
            _ if old.is_some_and(|old| says(row, bound, old, judge)) => value.cloned(),
            Some(text) if bound.field == "name" => Some(Value::Text(line(text))),
            text => cell::read(text.unwrap_or_default(), judge.kind(field), is_known),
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
fn pictures(card: &mut Card, folder: &Path, judge: &Judge) -> Vec<(String, Vec<u8>)> {
    let mut found: Vec<_> =
        card.faces.iter_mut().flat_map(|face| pictures(face, folder, judge)).collect();
    let is_art = |field: &str| judge.kind(field) == Some(FieldKind::Art);
    for (_, value) in card.fields.iter_mut().filter(|(field, _)| is_art(field)) {
        let names = match value {
            Some(Value::Text(name)) => std::slice::from_mut(name),
            Some(Value::List(names)) => names,
            _ => continue,
        };
        for name in names.iter_mut().filter(|name| judge.art(name).is_none()) {
            let path = name.replace('\\', "/");
            let stays_in = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            let inside = Path::new(&path).components().all(stays_in);
            let file = path.rsplit('/').next().unwrap_or_default();
            match inside.then(|| std::fs::read(folder.join(&path))) {
                Some(Ok(bytes)) => found.push((name.clone(), bytes)),
                _ if judge.art(file).is_some() => *name = file.into(),
                _ => {}
            }
        }
    }
    found
}
