//! A card that zooms, and so is drawn at a width that it never had before, in each frame.

use super::redraw::Deck;
use crate::Result;
use crate::fixture::Fixture;
use crate::gallery::{RenderBuffer, WIDTHS};
use crate::report::{Row, Target};
use crate::timing::{Times, median, time};

/// Each of these cards has a renderer of its own, which has drawn it only at the row's width.
const ZOOMS: usize = 15;
/// A zoom goes this many pixels narrower, one at a time, and then as many wider.
const REACH: u32 = 20;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let (deck, mut rows) = (Deck::gallery(pool)?, Vec::new());
    let cards = deck.cards();
    for width in WIDTHS {
        let mut plain = Deck::new(&deck, width)?;
        let (mut steps, mut slowest, mut redraws) = (Vec::new(), Vec::new(), Vec::new());
        for (card, _) in &cards[..ZOOMS] {
            let mut buffer = RenderBuffer::new(&deck.db, width + REACH)?;
            buffer.draw_at(card, width)?;
            let widths = (width - REACH..width).rev().chain(width + 1..=width + REACH);
            let zoom = widths.map(|next| time(|| buffer.draw_at(card, next)));
            let zoom = zoom.collect::<Result<Vec<_>>>()?;
            slowest.push(zoom.iter().copied().fold(0.0, f64::max));
            steps.extend(zoom);
            redraws.push(plain.time_a_redraw()?);
        }
        let theirs = median(redraws);
        let row = |against, ours, target| Row {
            width: Some(width),
            against,
            times: Times { ours, theirs },
            target,
        };
        rows.push(row("redraw", median(steps), Target::Within(12.0)));
        rows.push(row("redraw-at-worst", median(slowest), Target::None));
    }
    Ok(rows)
}
