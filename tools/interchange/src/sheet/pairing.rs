//! Finding the card that each row was before.

use super::cell;
use super::columns::{Bound, Columns};
use super::table::{Row, Table};
use crate::cards::{Card, CardValidator, Written, WrittenFile, clean, line};
use crate::import::report::listed;
use crate::import::{Report, ids};
use cardpress_runtime::FieldKind;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Comparing the rows and the cards of one name is quadratic, so past this they pair in order.
const MAX_COMPARED: usize = 100;

/// A card of the project.
pub(super) struct Old<'a> {
    pub written: &'a Written,
    file: usize,
    pub card: &'a Card,
}

/// What a row says of which card it is.
pub(super) struct Claim {
    pub id: Option<u32>,
    pub key: Option<String>,
    pub name: String,
}

impl<'a> Old<'a> {
    pub fn all(files: &'a [WrittenFile]) -> Vec<Self> {
        let of_file = |(file, own): (usize, &'a WrittenFile)| {
            own.cards.iter().map(move |written| Self { written, file, card: &written.card })
        };
        files.iter().enumerate().flat_map(of_file).collect()
    }
}

/// Each row's claim, and its card if it has one. `None` if the rows are all skipped.
pub(super) fn find<'a, 'b>(
    table: &Table<'_>,
    columns: &Columns,
    olds: &'b [Old<'a>],
    validator: &CardValidator,
    report: &mut Report,
) -> Option<Vec<(Claim, Option<&'b Old<'a>>)>> {
    let claims = claims(table, columns, olds, report);
    let alike = |row: usize, old: &Old<'_>| {
        let same = |bound: &&Bound| says(&table.rows[row], bound, old.card, validator);
        columns.bound.iter().filter(same).count()
    };
    let found = pair(&claims, olds, &alike);
    if is_another_sheet(table, columns, &found, olds, validator) {
        let reason = "this sheet would overwrite cards that it has little in common with";
        let hint = "give its rows ids and names that no other sheet has; to replace the cards, delete them first";
        for (claim, row) in claims.iter().zip(&table.rows) {
            report.skip(&claim.name, &row.location, reason, Some(hint));
        }
        return None;
    }
    report_gone(olds, &found, report);
    Some(claims.into_iter().zip(found.iter().map(|at| at.map(|at| &olds[at]))).collect())
}

fn claims(
    table: &Table<'_>,
    Columns { identity, bound }: &Columns,
    olds: &[Old<'_>],
    report: &mut Report,
) -> Vec<Claim> {
    let given = identity.id.map(|column| table.values(column)).unwrap_or_default();
    // A script writes 2 as `2.0`. Beside `2.1`, that is a numbering of the sheet's own.
    let are_whole = given.iter().all(|cell| cell.ends_with(".0") || !cell.contains('.'));
    let number = |cell: &str| {
        let digits = cell.strip_suffix(".0").filter(|_| are_whole).unwrap_or(cell);
        digits.parse::<u32>().ok().filter(|&id| id > 0)
    };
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
    let by_id: HashMap<_, _> = olds.iter().map(|old| (old.written.id, old.card)).collect();
    let derived = |claim: &Claim| {
        let key = claim.key.as_ref()?;
        let id = ids::derive(key, 0);
        ids::is_card_of(key, id, by_id.get(&id)?).then(|| id.to_string())
    };
    pass(&derived, &id);
    let is_bare = |claim: &Claim| claim.id.is_none() && claim.key.is_none();
    pass(&|claim| is_bare(claim).then(|| claim.name.to_lowercase()), &name);
    // A sheet may gain its ids after its first import.
    let had_none = |old: &Old<'_>| ids::is_derived(old.written.id) && key(old).is_none();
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
    validator: &CardValidator,
) -> bool {
    let pairs = Vec::from_iter(
        table.rows.iter().zip(found).filter_map(|(row, old)| Some((row, olds[(*old)?].card))),
    );
    let is_stranger = |(row, old): &&(&Row<'_>, &Card)| {
        let filled = bound.iter().filter(|bound| row.filled(bound.column).is_some());
        let (same, other): (Vec<_>, Vec<_>) =
            filled.partition(|bound| says(row, bound, old, validator));
        let is_renamed = identity
            .name
            .and_then(|column| row.filled(column))
            .is_none_or(|name| line(name) != old.name());
        let has_text = other.iter().any(|bound| {
            matches!(validator.kind(&bound.field), Some(FieldKind::Text | FieldKind::RichText))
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
        report.say(format!("not in the sheet, and kept: {}", listed(&gone, "card")));
    }
}

/// Whether a row's cell is what an export of the card would put there.
pub(super) fn says(
    row: &Row<'_>,
    Bound { column, part, field }: &Bound,
    card: &Card,
    validator: &CardValidator,
) -> bool {
    row.cell(*column).is_none_or(|own| own == clean(&cell::of(card, *part, field, validator)))
}
