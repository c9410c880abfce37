//! A search's order, which is found in one way for a few cards and in another for many.

use crate::support::Sandbox;
use std::cmp::Reverse;

#[test]
fn any_number_of_cards_sort_as_their_values_do() {
    let (sandbox, mut random) = (Sandbox::mini(), fastrand::Rng::with_seed(6));
    sandbox.write(
        "cards-src/mini/game.yaml",
        "order: [-span]\nfields: { text: text, art: art, span: integer, might: stat }",
    );
    // Each is an id, the number in a name, a span, and a might in halves.
    let cards = Vec::from_iter((1..=700).map(|id| {
        let might = Some(random.i32(0..12)).filter(|_| random.u8(..5) > 0);
        (id, random.u32(1..120), random.i32(-3..4), might)
    }));
    let line = |&(id, number, span, might): &(u32, u32, i32, Option<i32>)| {
        let might = might.map_or(String::new(), |might| format!(", might: {}", might as f32 / 2.0));
        format!(
            "- {{ id: {id}, name: {} {number}, span: {span}{might} }}\n",
            ["Bird", "bird"][id as usize % 2]
        )
    };
    sandbox.write("cards-src/mini/a.yaml", cards.iter().map(line).collect::<String>());
    let db = sandbox.database("mini");

    for count in [40, 256, 257, 700] {
        let found = |order: &str| {
            Vec::from_iter(
                db.search(&format!("id<={count} {order}"))
                    .unwrap()
                    .iter()
                    .map(|card| card.id().get()),
            )
        };
        let sorted = |key: &dyn Fn(u32, Option<i32>) -> (bool, i32, i64)| {
            let mut own = cards[..count].to_vec();
            own.sort_by_key(|&(id, number, span, might)| (key(number, might), Reverse(span), id));
            Vec::from_iter(own.iter().map(|card| card.0))
        };
        assert_eq!(found(""), sorted(&|_, _| (false, 0, 0)));
        assert_eq!(found("order:name"), sorted(&|number, _| (false, 0, number.into())));
        assert_eq!(
            found("order:might"),
            sorted(&|_, might| (might.is_none(), might.unwrap_or(0), 0))
        );
        assert_eq!(
            found("order:-might order:-name"),
            sorted(&|number, might| (might.is_none(), -might.unwrap_or(0), -i64::from(number)))
        );
    }
}
