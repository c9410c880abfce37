//! The values that span the faces of one card.

use super::Card;
use crate::game::{Game, WrittenQuery};
use cardpress_core::model::derive::sum_faces;
use cardpress_core::model::schema::{FaceRule, NAME};

/// Gives a card, once its faces have their values, the values that they have together.
pub(super) fn join(game: &Game, card: &mut Card) {
    if card.cells[NAME].text.is_empty() {
        let names: Vec<_> = card.faces.iter().map(|face| &*face.cells[NAME].text).collect();
        card.cells[NAME].text = names.join(" // ").into();
    }
    let holds = |test: &WrittenQuery, card: &Card| {
        test.condition.holds(&game.schema, &card.faces[0].record())
    };
    for (field, rules) in game.fields.iter().enumerate() {
        if !card.cells[field].get().is_empty() {
            continue;
        }
        let rule = rules
            .face_cases
            .iter()
            .find(|case| case.when.as_ref().is_none_or(|test| holds(test, card)));
        let (kind, front) = (game.schema.fields[field].kind, card.faces[0].cells[field].clone());
        let others = card.faces[1..].iter().map(|face| &face.cells[field]);
        card.cells[field] = match rule.map_or(FaceRule::Own, |case| case.rule) {
            FaceRule::Front => front,
            FaceRule::Sum => others.fold(front, |sum, cell| sum_faces(kind, sum, cell)),
            FaceRule::Own => {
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
