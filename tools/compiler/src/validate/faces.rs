//! The values that span the faces of one card.

use super::Card;
use crate::schema::Game;
use cardpress_runtime::format::schema::{NAME, Span};
use cardpress_runtime::internal::sum_faces;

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
            Span::Sum => others.fold(front, |sum, cell| sum_faces(kind, sum, cell)),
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
