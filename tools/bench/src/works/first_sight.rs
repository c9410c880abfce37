//! Drawing cards that neither side has seen: decoding the art, fitting the text, and drawing.

use super::redraw::Deck;
use crate::fixture::Fixture;
use crate::gallery::{Gallery, RenderBuffer, WIDTHS};
use crate::peers::cairo::Canvas;
use crate::report::{Row, Target};
use crate::timing::{Times, median, race};
use crate::{Result, compare};

/// Other cards that both sides draw first, so that frames and common glyphs are in their caches.
const WARM_UP: usize = 60;
/// No card comes twice, so each round has cards of its own.
const ROUNDS: usize = 9;
const CARDS_A_ROUND: usize = 30;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Gallery::new(pool, WARM_UP + ROUNDS * CARDS_A_ROUND)?;
    let (cards, mut rows) = (gallery.cards(), Vec::new());
    for (width, factor) in WIDTHS.into_iter().zip([4.0, 2.0]) {
        let mut buffer = RenderBuffer::new(&gallery.db, width)?;
        let mut canvas = Canvas::new(&gallery.assets, buffer.size)?;
        let scenes = cards.iter().map(|(card, jpeg)| canvas.describe(&gallery.db, card, jpeg));
        let scenes = scenes.collect::<Result<Vec<_>>>()?;
        for ((card, _), scene) in cards.iter().zip(&scenes).take(WARM_UP) {
            buffer.draw(card)?;
            canvas.first_sight(scene)?;
        }

        let batch = |round| WARM_UP + round * CARDS_A_ROUND..WARM_UP + (round + 1) * CARDS_A_ROUND;
        let times = race(
            ROUNDS,
            CARDS_A_ROUND,
            |round| cards[batch(round)].iter().try_for_each(|(card, _)| buffer.draw(card)),
            |round| scenes[batch(round)].iter().try_for_each(|scene| canvas.first_sight(scene)),
        )?;
        let target = Target::Faster(factor);
        rows.push(Row { width: Some(width), against: "cairo", times, target });
        let mut deck = Deck::new(&gallery, width)?;
        let theirs = median((0..ROUNDS).map(|_| deck.time_a_redraw()).collect::<Result<_>>()?);
        let (times, target) = (Times { theirs, ..times }, Target::Within(6.0));
        rows.push(Row { width: Some(width), against: "redraw", times, target });

        // Checking comes last, as it would show both sides the cards.
        for (index, scene) in scenes.iter().enumerate().skip(WARM_UP) {
            let (card, other) = (&cards[index].0, &cards[index - 1].0);
            let prepared = canvas.prepare(scene)?;
            buffer.draw(card)?;
            canvas.first_sight(scene)?;
            compare::check((&mut buffer, card, other), (&mut canvas, scene, &prepared))?;
        }
    }
    Ok(rows)
}
