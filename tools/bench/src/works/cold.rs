//! Drawing with a new renderer: a game's first card, and a gallery's first screen.

use super::redraw::Deck;
use crate::Result;
use crate::fixture::Fixture;
use crate::gallery::{Gallery, RenderBuffer, WIDTHS};
use crate::report::{Row, Target};
use crate::timing::{Times, median, time};
use cardpress_runtime::{Database, Renderer};
use std::hint::black_box;

const FIRST_CARDS: usize = 61;
const GALLERY_WIDTH: u32 = 160;
const GALLERY_CARDS: usize = 60;
/// The rounds go through this many different screens.
const SCREENS: usize = 5;
const GALLERY_ROUNDS: usize = 25;

/// From opening the blob to the pixels of one card.
pub fn measure_first_card(pool: &Fixture) -> Result<Vec<Row>> {
    let (gallery, width) = (Gallery::new(pool, FIRST_CARDS)?, WIDTHS[0]);
    let cards = gallery.cards();
    let times = beside_redraws(&gallery, FIRST_CARDS, |round| {
        let db = Database::open(gallery.blob())?;
        let card = db.card(cards[round].0.id()).ok_or("a card is missing")?;
        black_box(Renderer::new().render(&card, width)?);
        Ok(())
    })?;
    Ok(vec![Row { width: Some(width), against: "redraw", times, target: Target::Within(70.0) }])
}

pub fn measure_gallery(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Gallery::new(pool, GALLERY_CARDS * SCREENS)?;
    let cards = gallery.cards();
    let times = beside_redraws(&gallery, GALLERY_ROUNDS, |round| {
        let mut buffer = RenderBuffer::new(&gallery.db, GALLERY_WIDTH)?;
        let screen = &cards[round % SCREENS * GALLERY_CARDS..][..GALLERY_CARDS];
        screen.iter().try_for_each(|(card, _)| buffer.draw(card))
    })?;
    let target = Target::Within(170.0);
    Ok(vec![Row { width: Some(GALLERY_WIDTH), against: "redraw", times, target }])
}

/// Times rounds of some work, with a redraw at the card's own width after each.
fn beside_redraws(
    gallery: &Gallery,
    rounds: usize,
    mut work: impl FnMut(usize) -> Result<()>,
) -> Result<Times> {
    let (mut deck, mut ours, mut theirs) = (Deck::new(gallery, WIDTHS[0])?, Vec::new(), Vec::new());
    for round in 0..rounds {
        ours.push(time(|| work(round))?);
        theirs.push(deck.time_a_redraw()?);
    }
    Ok(Times { ours: median(ours), theirs: median(theirs) })
}
