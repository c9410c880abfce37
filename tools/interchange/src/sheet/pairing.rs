//! Finding the card that each row was before.

use super::Import;
use super::claims::{self, Claim};
use super::likeness::{Contents, says};
use super::matcher::{Likely, Matcher};
use super::table::Row;
use crate::cards::{Card, Written, WrittenFile, line};
use crate::import::origin::{Origin, Ownership};
use crate::import::report::listed;
use crate::import::{Report, ids};
use cardpress_runtime::FieldKind;
use std::collections::{HashMap, HashSet};

/// A card of the project.
pub(super) struct Old<'a> {
    pub written: &'a Written,
    file: usize,
    ownership: Ownership,
    pub card: &'a Card,
}

impl<'a> Old<'a> {
    pub fn all(files: &'a [WrittenFile], origin: &Origin) -> Vec<Self> {
        let of_file = |(file, own): (usize, &'a WrittenFile)| {
            let ownership = origin.ownership(own);
            let old = move |written| Self { written, file, ownership, card: &written.card };
            own.cards.iter().map(old)
        };
        files.iter().enumerate().flat_map(of_file).collect()
    }

    /// Its name in lower case.
    pub fn name(&self) -> String {
        line(&self.card.name()).to_lowercase()
    }
}

/// A row that is to be imported, and its card if it has one.
pub(super) struct Paired<'a, 'b> {
    pub row: &'b Row<'b>,
    pub claim: Claim,
    pub old: Option<&'b Old<'a>>,
}

#[derive(Default)]
pub(super) struct Pairing<'a, 'b> {
    pub rows: Vec<Paired<'a, 'b>>,
    /// The ids of the cards that are to be deleted.
    pub pruned: HashSet<u32>,
}

pub(super) fn find<'a, 'b>(
    import: &Import<'b>,
    olds: &'b [Old<'a>],
    report: &mut Report,
) -> Pairing<'a, 'b> {
    let claims = claims::all(import.table, import.columns, olds, report);
    let each = import.table.rows.iter().zip(claims);
    let mut rows = Vec::from_iter(each.map(|(row, claim)| Paired { row, claim, old: None }));
    skip_unidentified(import, &mut rows, report);
    if !import.options.prune {
        skip_renumbered(&mut rows, olds, report);
    }
    let is_whole = rows.len() == import.table.rows.len() && !import.table.may_lack_rows;

    let contents = Contents::new(import.columns, import.validator);
    let mut matcher = Matcher { rows, olds, taken: HashSet::new(), contents };
    matcher.pair_by_identity();
    if !import.options.prune && is_another_sheet(import, &matcher.rows) {
        let reason = "this sheet would overwrite cards that it has little in common with";
        let hint = "give its rows ids and names that no other sheet has, or pass `--prune` to replace the cards";
        for Paired { row, claim, .. } in &matcher.rows {
            report.skip(&claim.name, &row.location, reason, Some(hint));
        }
        return Pairing::default();
    }

    let files = own_files(import, olds, &matcher.taken);
    let is_own = |old: &Old<'_>| files.contains(&old.file);
    for Likely { row, old } in matcher.likely(&|claim| claim.id.is_none(), &is_own) {
        let Paired { row: Row { location, .. }, claim, .. } = &matcher.rows[row];
        if import.options.prune {
            let (before, id) = (old.card.name(), old.written.id);
            if before != claim.name {
                report
                    .say(format!("`{before}` is renamed `{}`, and keeps its id, {id}", claim.name));
            }
            matcher.take(row, old);
        } else if is_whole {
            let remark = "the row is like a card that is gone from the sheet, and both are kept";
            let hint = "import with `--prune`, which takes such a row for a rename and deletes what is gone";
            report.advise(&claim.name, location, remark, hint);
        }
    }

    let left = olds.iter().filter(|old| !matcher.taken.contains(&old.written.id));
    let (gone, others): (Vec<_>, Vec<_>) = left.partition(|old| is_own(old));
    let names =
        |olds: &[&Old<'_>]| listed(&Vec::from_iter(olds.iter().map(|old| old.card.name())), "card");
    let mut pruned = HashSet::new();
    match import.options.prune {
        true if is_whole => pruned.extend(gone.iter().map(|old| old.written.id)),
        _ if gone.is_empty() => {}
        true => {
            report.say(format!("kept, as they may be rows that were not read: {}", names(&gone)))
        }
        false if is_whole => {
            report.say(format!(
                "not in the sheet, and kept: {}; `--prune` deletes them",
                names(&gone)
            ));
        }
        false => {}
    }
    if !others.is_empty() && (import.options.prune || files.is_empty()) {
        report.say(format!("in files that are not this sheet's, and kept: {}", names(&others)));
    }
    Pairing { rows: matcher.rows, pruned }
}

/// A game may be made of several sheets, so each answers only for some files: those that name it, and
/// those that it has most cards of. In a file that names no sheet, one card with its id is enough.
fn own_files(import: &Import<'_>, olds: &[Old<'_>], taken: &HashSet<u32>) -> HashSet<usize> {
    let is_own = |cards: &&[Old<'_>]| {
        let paired = cards.iter().filter(|old| taken.contains(&old.written.id)).count();
        match cards[0].ownership {
            Ownership::Own => true,
            Ownership::Unknown if import.columns.identity.id.is_some() => paired > 0,
            _ => paired * 2 > cards.len(),
        }
    };
    olds.chunk_by(|a, b| a.file == b.file).filter(is_own).map(|cards| cards[0].file).collect()
}

/// A row cannot be told from the rest if the cell that identifies it is a formula with no result.
fn skip_unidentified(import: &Import<'_>, rows: &mut Vec<Paired<'_, '_>>, report: &mut Report) {
    let identity = &import.columns.identity;
    rows.retain(|Paired { row, claim, .. }| {
        let mut columns = [identity.id, identity.key, identity.name].into_iter().flatten();
        let is_unknown = claim.is_bare() && columns.any(|column| row.is_unread(column));
        if is_unknown {
            let reason = "the row's id or name is a formula that has no result";
            report.skip(&claim.name, &row.location, reason, Some(super::rows::FORMULA_HINT));
        }
        !is_unknown
    });
}

/// Ids that count the rows all shift when one is added or deleted, and would overwrite other cards.
fn skip_renumbered(rows: &mut Vec<Paired<'_, '_>>, olds: &[Old<'_>], report: &mut Report) {
    let claimed =
        rows.iter().filter_map(|row| Some((row.claim.id?, row.claim.name.to_lowercase())));
    let claimed: HashSet<_> = claimed.collect();
    let (settled, loose): (Vec<_>, Vec<_>) =
        olds.iter().partition(|old| claimed.contains(&(old.written.id, old.name())));
    let settled: HashSet<_> = settled.iter().map(|old| old.written.id).collect();
    let numbered = loose.iter().filter(|old| !ids::is_derived(old.written.id));
    let loose: HashMap<_, _> = numbered.map(|old| (old.name(), old.written.id)).collect();
    let true_id = |claim: &Claim| {
        claim.id.filter(|id| claim.is_named && !settled.contains(id))?;
        loose.get(&claim.name.to_lowercase()).copied()
    };
    let moved: HashSet<_> = rows.iter().filter_map(|row| true_id(&row.claim)).collect();
    rows.retain(|Paired { row, claim, .. }| {
        let reason = match claim.id {
            _ if true_id(claim).is_some() => "the row's name belongs to a card with another id",
            Some(id) if moved.contains(&id) => "the row's id belongs to the card of another row",
            _ => return true,
        };
        let hint =
            "give each row its card's id back, or pass `--prune` to take the sheet's numbers";
        report.skip(&claim.name, &row.location, reason, Some(hint));
        false
    });
}

/// Two sheets may each number their rows from 1, or have no names. Most of the rows that find a card
/// then differ from it in their name and in most else.
fn is_another_sheet(import: &Import<'_>, rows: &[Paired<'_, '_>]) -> bool {
    let (identity, bound) = (&import.columns.identity, &import.columns.bound);
    let pairs = Vec::from_iter(rows.iter().filter_map(|row| Some((row, row.old?.card))));
    let is_stranger = |(Paired { row, claim, .. }, old): &&(&Paired<'_, '_>, &Card)| {
        let filled = bound.iter().filter(|bound| row.filled(bound.column).is_some());
        let (same, other): (Vec<_>, Vec<_>) =
            filled.partition(|bound| says(row, bound, old, import.validator));
        let is_renamed = !claim.is_named || claim.name != old.name();
        let has_text = other
            .iter()
            .any(|bound| matches!(bound.kind, Some(FieldKind::Text | FieldKind::RichText)));
        is_renamed && has_text && other.len() >= 2 && other.len() > same.len()
    };
    let least = if identity.id.is_some() { 2 } else { 1 };
    pairs.len() >= least && pairs.iter().filter(is_stranger).count() * 2 > pairs.len()
}
