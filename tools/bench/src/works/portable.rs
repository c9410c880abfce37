//! The kernels in plain Rust, which ARM machines run, beside those for AVX2.

use crate::Result;
use crate::fixture::Fixture;
use crate::gallery::{Gallery, RenderBuffer, WIDTHS};
use crate::report::{Row, Target};
use crate::timing::race;
use cardpress_runtime::{Card, DrawOptions};

const CARDS: usize = 40;
const ROUNDS: usize = 31;
/// Each of these rounds has cards of its own.
const FIRST_ROUNDS: usize = 7;

type Draw = fn(&mut RenderBuffer, &Card<'_>, usize) -> Result<()>;

const DRAWS: [(&str, Draw); 4] = [
    ("avx2-redraw", |buffer, card, _| buffer.draw(card)),
    ("avx2-foil", |buffer, card, round| {
        buffer.draw_with(card, &DrawOptions::new().finish("foil").tilt(round as f32 / 50.0))
    }),
    ("avx2-turned", |buffer, card, round| buffer.blend(card, 0.05 + round as f32 / 200.0)),
    ("avx2-first-sight", |buffer, card, _| buffer.draw(card)),
];

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Gallery::new(pool, CARDS * (1 + FIRST_ROUNDS))?;
    let (cards, mut rows) = (gallery.cards(), Vec::new());
    for width in WIDTHS {
        let mut portable = RenderBuffer::new(&gallery.db, width)?.portable();
        let mut vector = RenderBuffer::new(&gallery.db, width)?;
        for (against, draw) in DRAWS {
            let is_first = against.ends_with("first-sight");
            let deck = |buffer: &mut RenderBuffer, round: usize| {
                let deck = &cards[if is_first { (round + 1) * CARDS } else { 0 }..][..CARDS];
                deck.iter().try_for_each(|(card, _)| draw(buffer, card, round))
            };
            let times = race(
                if is_first { FIRST_ROUNDS } else { ROUNDS },
                CARDS,
                |round| deck(&mut portable, round),
                |round| deck(&mut vector, round),
            )?;
            if portable.pixels != vector.pixels {
                return Err(format!("the pixels differ from those of {against}").into());
            }
            rows.push(Row { width: Some(width), against, times, target: Target::Within(2.0) });
        }
    }
    Ok(rows)
}
