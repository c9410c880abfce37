//! The values that span the faces of one card.

use super::Card;
use crate::schema::{Game, Span};
use cardpress_runtime::FieldKind;
use cardpress_runtime::format::cards::ITEM_SEPARATOR;
use cardpress_runtime::format::schema::NAME;
use cardpress_runtime::internal::OwnedCell;

/// Gives a card, once its faces have their values, the values that they have together.
pub(super) fn join(game: &Game, card: &mut Card) {
    if card.cells[NAME].text.is_empty() {
        let names: Vec<_> = card.faces.iter().map(|face| &*face.cells[NAME].text).collect();
        card.cells[NAME].text = names.join(" // ").into();
    }
    let holds = |test: &crate::schema::Test, card: &Card| {
        test.condition.holds(&game.schema, &card.faces[0].record())
    };
    for (field, rules) in game.fields.iter().enumerate() {
        if !card.cells[field].get().is_empty() {
            continue;
        }
        let rule =
            rules.spans.iter().find(|(when, _)| when.as_ref().is_none_or(|test| holds(test, card)));
        let (kind, front) = (game.schema.fields[field].kind(), card.faces[0].cells[field].clone());
        let others = card.faces[1..].iter().map(|face| &face.cells[field]);
        card.cells[field] = match rule.map_or(Span::Own, |(_, span)| *span) {
            Span::Front => front,
            Span::Sum => others.fold(front, |sum, cell| add(kind, sum, cell)),
            Span::Own => {
                if rules.default.is_some() && others.into_iter().all(|cell| *cell == front) {
                    card.cells[field] = front;
                }
                continue;
            }
        };
        for face in card.faces.iter_mut().filter(|face| face.spans[field].is_empty()) {
            face.cells[field] = card.cells[field].clone();
        }
    }
    card.sided = game.sides.as_ref().is_some_and(|test| holds(test, card));
}

fn add(kind: FieldKind, sum: OwnedCell, cell: &OwnedCell) -> OwnedCell {
    let numbers = sum.number.into_iter().chain(cell.number);
    let number = if kind == FieldKind::Flags {
        numbers.reduce(|a, b| a | b)
    } else {
        numbers.reduce(i64::saturating_add)
    };
    let text = match kind {
        FieldKind::Cost => format!("{}{}", sum.text, cell.text),
        _ => {
            let is_new =
                |item: &&str| kind == FieldKind::List || sum.get().items().all(|own| own != *item);
            let items: Vec<_> =
                sum.get().items().chain(cell.get().items().filter(is_new)).collect();
            items.join(&ITEM_SEPARATOR.to_string())
        }
    };
    OwnedCell { number, text: text.into() }
}
