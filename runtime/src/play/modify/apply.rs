//! Running a chain over a card's values.

use super::texts::{Rewording, written_cell};
use super::{Chain, ModifyError, Operation, Step};
use crate::card::Card;
use cardpress_core::blob::{CardView, Override};
use cardpress_core::fold::fold_value_into;
use cardpress_core::model::derive::{derive, sum_faces};
use cardpress_core::model::record::{MemoryRecord, OwnedCell};
use cardpress_core::model::schema::{FaceRule, FieldKind, Schema};
use cardpress_core::names::same_name;
use cardpress_core::query::Condition;
use cardpress_core::wording::{grant, revoke};

/// A card with a [`Chain`] applied. Make it when the chain changes, and read or draw it as often as
/// you like.
#[derive(Clone)]
pub struct Modified<'a> {
    printed: Card<'a>,
    /// The values that differ from the printed ones.
    overrides: Vec<Override>,
}

impl Modified<'_> {
    /// The card as it is now. It reads, matches queries and draws like any other.
    pub fn card(&self) -> Card<'_> {
        Card { db: self.printed.db, view: self.printed.view.with_overrides(&self.overrides) }
    }

    pub(crate) fn into_overrides(self) -> Vec<Override> {
        self.overrides
    }
}

impl std::fmt::Debug for Modified<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.card().fmt(f)
    }
}

/// The values of a whole card, then of each of its faces.
type Rows = [Vec<OwnedCell>];

impl<'a> Card<'a> {
    /// Applies a chain to the card, and to each of its faces. It starts from the printed card, so a
    /// chain never counts twice. It fails only for a chain that was made for other fields than this
    /// database has.
    pub fn modified(&self, chain: &Chain) -> Result<Modified<'a>, ModifyError> {
        let steps: Vec<_> =
            chain.iter().map(|(_, link)| link.resolve(self.db)).collect::<Result<_, _>>()?;
        let printed = self.printed().view;
        // A blob whose first language cannot be read has failed to open.
        let source = self.db.blob.in_source().unwrap_or(&self.db.blob);
        let schema = &source.schema;
        let is_rich = |field: usize| schema.fields[field].kind == FieldKind::RichText;
        let cells = |row: CardView<'_>| {
            let cell = |field| match is_rich(field) {
                true => written_cell(row, field),
                false => row.stored(field).into(),
            };
            (0..schema.fields.len()).map(cell).collect()
        };
        let before: Vec<Vec<OwnedCell>> = printed.in_source().rows().map(cells).collect();
        let mut after = before.clone();
        for field in 0..schema.fields.len() {
            follow(schema, field, &before, &mut after);
            modify(schema, field, &steps, after.iter_mut().map(|row| &mut row[field]).collect());
        }

        let mut overrides = Vec::new();
        for ((row, was), is) in printed.rows().zip(&before).zip(&after) {
            for field in (0..is.len()).filter(|&field| !is_rich(field) && is[field] != was[field]) {
                let (row, cell, mut folded) = (row.row(), is[field].clone(), String::new());
                fold_value_into(schema.fields[field].kind, &cell.text, &mut folded);
                let marked = String::new();
                overrides.push(Override {
                    row,
                    field,
                    cell,
                    folded,
                    marked,
                    is_translation: false,
                });
            }
        }
        let rewording = Rewording { printed, source, steps: &steps, values: &overrides };
        let rich_fields = (0..schema.fields.len()).filter(|&field| is_rich(field));
        let of_texts = rich_fields
            .flat_map(|field| rewording.overrides(field, after.iter().map(move |row| &row[field])));
        overrides.extend(of_texts.collect::<Vec<_>>());
        Ok(Modified { printed: self.printed(), overrides })
    }

    /// The card as the database has it, with no modification.
    pub fn printed(&self) -> Card<'a> {
        Card { view: self.view.with_overrides(&[]), ..*self }
    }
}

/// Derives a field again, in each row whose value was the derived one and not the source's own.
fn follow(schema: &Schema, field: usize, before: &Rows, after: &mut Rows) {
    let mut sources = schema.fields[field].derivation.iter().flat_map(|how| &how.from);
    let differs = |at: usize| before.iter().zip(&*after).any(|(a, b)| a.get(at) != b.get(at));
    if sources.any(|&source| differs(source)) {
        let (was, is) = (derived(schema, field, before), derived(schema, field, after));
        for (row, (was, is)) in after.iter_mut().zip(was.into_iter().zip(is)) {
            if row[field] == was {
                row[field] = is;
            }
        }
    }
}

/// What the compiler would give each row for a field that none of them states.
fn derived(schema: &Schema, field: usize, rows: &Rows) -> Vec<OwnedCell> {
    let record =
        |row: usize| MemoryRecord { cells: &rows[row], shown: &[], face: row.checked_sub(1) };
    let mut cells: Vec<_> =
        (0..rows.len()).map(|row| derive(schema, field, &record(row))).collect();
    let (def, [_, front, others @ ..]) = (&schema.fields[field], &cells[..]) else { return cells };
    let holds = |when| Condition::parse(schema, when).is_ok_and(|is| is.holds(schema, &record(1)));
    let shared = match def.face_cases.iter().find(|case| holds(&case.when)).map(|case| case.rule) {
        Some(FaceRule::Front) => front.clone(),
        Some(FaceRule::Sum) => others.iter().fold(front.clone(), |a, b| sum_faces(def.kind, a, b)),
        Some(FaceRule::Own) | None => {
            cells[0] = OwnedCell::default();
            return cells;
        }
    };
    vec![shared; rows.len()]
}

/// Runs the steps that are for a field over its cells: the whole card's, and then each face's.
pub(super) fn modify(schema: &Schema, field: usize, steps: &[Step], cells: Vec<&mut OwnedCell>) {
    let def = &schema.fields[field];
    let steps = || steps.iter().filter(|step| step.field == field);
    if steps().next().is_none() {
        return;
    }
    // What only the faces have stays theirs.
    let first = cells.iter().position(|cell| !cell.get().is_empty()).unwrap_or(0).min(1);
    for cell in cells.into_iter().skip(first) {
        *cell = steps().fold(std::mem::take(cell), |cell, step| step.apply(schema, cell));
        // Only the result is kept in range, so that a later step can undo an earlier one.
        if def.is_number() && cell.text.is_empty() {
            cell.number = cell.number.map(|number| def.clamped(number));
        }
    }
}

impl Step {
    fn apply(&self, schema: &Schema, cell: OwnedCell) -> OwnedCell {
        let def = &schema.fields[self.field];
        let adds = match self.operation {
            Operation::Override => return self.operand.clone(),
            Operation::Add => true,
            Operation::Subtract => false,
        };
        let (own, other) = (cell.number.unwrap_or(0), self.operand.number.unwrap_or(0));
        let absent = cell.get().is_empty();
        match def.kind {
            _ if absent && !adds && !def.in_play => cell,
            FieldKind::RichText => {
                let edit = if adds { grant } else { revoke };
                let edit = |text: String, line| edit(&schema.keywords, &text, line);
                let text = self.operand.text.lines().fold(cell.text.into(), edit);
                OwnedCell { number: None, text: text.into() }
            }
            FieldKind::Flags => OwnedCell::of_number(if adds { own | other } else { own & !other }),
            // A boost or a tax on every card gives no stat and no cost to one that has none.
            FieldKind::Integer | FieldKind::Stat | FieldKind::Cost if absent && !def.in_play => {
                cell
            }
            FieldKind::Cost => def.combine_costs(&cell.text, &self.operand.text, adds),
            FieldKind::List | FieldKind::Set => {
                let mut items: Vec<_> = cell.get().items().collect();
                for item in self.operand.get().items() {
                    match (items.iter().position(|held| same_name(held, item)), adds) {
                        (Some(_), true) if def.kind == FieldKind::Set => {}
                        (_, true) => items.push(item),
                        (Some(first), false) => drop(items.remove(first)),
                        (None, false) => {}
                    }
                }
                OwnedCell::of_items(&items)
            }
            _ if cell.text.contains('∞') => cell,
            _ if adds => OwnedCell::of_number(own.saturating_add(other)),
            _ => OwnedCell::of_number(own.saturating_sub(other)),
        }
    }
}
