//! A redraw with foil over the whole card, beside a plain one.

use crate::Result;
use crate::fixture::Fixture;
use crate::gallery::{Gallery, RenderBuffer, WIDTHS};
use crate::report::{Row, Target};
use crate::timing::race;
use cardpress_runtime::DrawOptions;

const CARDS: usize = 40;
const ROUNDS: usize = 61;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Gallery::new(pool, CARDS)?;
    let (cards, mut rows) = (gallery.cards(), Vec::new());
    for width in WIDTHS {
        let (mut shiny, mut plain) =
            (RenderBuffer::new(&gallery.db, width)?, RenderBuffer::new(&gallery.db, width)?);
        let ours = |round: usize| {
            let foil = DrawOptions::new().finish("foil").tilt(round as f32 / 50.0);
            cards.iter().try_for_each(|(card, _)| shiny.draw_with(card, &foil))
        };
        let times =
            race(ROUNDS, CARDS, ours, |_| cards.iter().try_for_each(|(card, _)| plain.draw(card)))?;
        let differing = shiny.pixels.chunks(4).zip(plain.pixels.chunks(4)).filter(|(a, b)| a != b);
        if differing.count() * 4 < plain.pixels.len() * 9 / 10 {
            return Err("the foil does not cover the card".into());
        }
        rows.push(Row {
            width: Some(width),
            against: "redraw",
            times,
            target: Target::Within(2.0),
        });
    }
    Ok(rows)
}
