//! Drawing cards whose art is already scaled, one after another, as a game does each frame.

use crate::fixture::Fixture;
use crate::gallery::{Gallery, RenderBuffer, WIDTHS};
use crate::peers::cairo::Canvas;
use crate::report::{Row, Target};
use crate::timing::{race, time};
use crate::{Result, compare};
use cardpress_runtime::Card;
use std::hint::black_box;

/// A deck, each card with art of its own.
const CARDS: usize = 40;
const ROUNDS: usize = 61;

/// The same redraw, for other works to be measured in.
pub struct Deck<'a> {
    cards: Vec<Card<'a>>,
    buffer: RenderBuffer,
}

impl<'a> Deck<'a> {
    pub fn gallery(pool: &Fixture) -> Result<Gallery> {
        Gallery::new(pool, CARDS)
    }

    pub fn new(gallery: &'a Gallery, width: u32) -> Result<Self> {
        let cards = gallery.cards().into_iter().take(CARDS).map(|(card, _)| card).collect();
        let mut deck = Self { cards, buffer: RenderBuffer::new(&gallery.db, width)? };
        deck.draw().map(|()| deck)
    }

    /// The deck is drawn once unmeasured, as other work has pushed it out of the processor's caches.
    pub fn time_a_redraw(&mut self) -> Result<f64> {
        self.draw()?;
        Ok(time(|| self.draw())? / CARDS as f64)
    }

    fn draw(&mut self) -> Result<()> {
        self.cards.iter().try_for_each(|card| self.buffer.draw(card))
    }
}

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Deck::gallery(pool)?;
    let (cards, mut rows) = (gallery.cards(), Vec::new());
    for width in WIDTHS {
        let mut buffer = RenderBuffer::new(&gallery.db, width)?;
        let mut canvas = Canvas::new(&gallery.assets, buffer.size)?;
        let mut scenes = Vec::new();
        let mut pictures = Vec::new();
        for ((card, jpeg), (other, _)) in cards.iter().zip(cards.iter().cycle().skip(1)) {
            let scene = canvas.describe(&gallery.db, card, jpeg)?;
            let prepared = canvas.prepare(&scene)?;
            buffer.draw(card)?;
            pictures.push(buffer.pixels.clone());
            canvas.redraw(&scene, &prepared)?;
            compare::check((&mut buffer, card, other), (&mut canvas, &scene, &prepared))?;
            scenes.push((scene, prepared));
        }

        let mut copy = buffer.pixels.clone();
        let mut ours = |_| cards.iter().try_for_each(|(card, _)| buffer.draw(card));
        let cairo = |_| scenes.iter().try_for_each(|(scene, ready)| canvas.redraw(scene, ready));
        let times = race(ROUNDS, CARDS, &mut ours, cairo)?;
        rows.push(Row { width: Some(width), against: "cairo", times, target: Target::Faster(2.2) });

        let times = race(ROUNDS, CARDS, &mut ours, |_| {
            pictures.iter().for_each(|picture| black_box(&mut copy).copy_from_slice(picture));
            Ok(())
        })?;
        let against = "copy-of-each-card";
        rows.push(Row { width: Some(width), against, times, target: Target::Within(1.2) });
    }
    Ok(rows)
}
