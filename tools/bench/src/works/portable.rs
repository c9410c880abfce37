//! The kernels in plain Rust, which ARM machines run, beside those for AVX2.

use crate::Result;
use crate::fixture::Fixture;
use crate::gallery::{Easel, Gallery, WIDTHS};
use crate::report::{Row, Target};
use crate::timing::race;
use cardpress_runtime::{Card, DrawOptions};

const CARDS: usize = 40;
const ROUNDS: usize = 31;
/// Each of these rounds has cards of its own.
const FIRST_ROUNDS: usize = 7;

type Draw = fn(&mut Easel, &Card<'_>, usize) -> Result<()>;

const DRAWS: [(&str, Draw); 4] = [
    ("avx2-redraw", |easel, card, _| easel.draw(card)),
    ("avx2-foil", |easel, card, round| {
        easel.draw_with(card, &DrawOptions::new().finish("foil").tilt(round as f32 / 50.0))
    }),
    ("avx2-turned", |easel, card, round| easel.blend(card, 0.05 + round as f32 / 200.0)),
    ("avx2-first-sight", |easel, card, _| easel.draw(card)),
];

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Gallery::new(pool, CARDS * (1 + FIRST_ROUNDS))?;
    let (cards, mut rows) = (gallery.cards(), Vec::new());
    for width in WIDTHS {
        let mut portable = Easel::new(&gallery.db, width)?.portable();
        let mut vector = Easel::new(&gallery.db, width)?;
        for (against, draw) in DRAWS {
            let is_first = against.ends_with("first-sight");
            let deck = |easel: &mut Easel, round: usize| {
                let deck = &cards[if is_first { (round + 1) * CARDS } else { 0 }..][..CARDS];
                deck.iter().try_for_each(|(card, _)| draw(easel, card, round))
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
