//! Drawing cards whose art is already scaled, one after another, as a game does each frame.

use crate::fixture::Fixture;
use crate::gallery::{Gallery, RenderBuffer, WIDTHS};
use crate::peers::cairo::Canvas;
use crate::report::{Row, Target};
use crate::timing::race;
use crate::{Result, compare};
use std::hint::black_box;

/// A deck, each card with art of its own.
const CARDS: usize = 40;
const ROUNDS: usize = 61;

pub fn measure(pool: &Fixture) -> Result<Vec<Row>> {
    let gallery = Gallery::new(pool, CARDS)?;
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

        let (source, mut copy) = (buffer.pixels.clone(), buffer.pixels.clone());
        let mut ours = |_| cards.iter().try_for_each(|(card, _)| buffer.draw(card));
        let cairo = |_| scenes.iter().try_for_each(|(scene, ready)| canvas.redraw(scene, ready));
        let times = race(ROUNDS, CARDS, &mut ours, cairo)?;
        rows.push(Row { width: Some(width), against: "cairo", times, target: Target::Faster(2.0) });

        let times = race(ROUNDS, CARDS, &mut ours, |_| {
            (0..CARDS).for_each(|_| black_box(&mut copy).copy_from_slice(black_box(&source)));
            Ok(())
        })?;
        rows.push(Row { width: Some(width), against: "copy", times, target: Target::Within(1.5) });

        // One buffer stays in the processor's cache, and a deck's pictures do not.
        let times = race(ROUNDS, CARDS, &mut ours, |_| {
            pictures.iter().for_each(|picture| black_box(&mut copy).copy_from_slice(picture));
            Ok(())
        })?;
        let against = "copy-of-each-card";
        rows.push(Row { width: Some(width), against, times, target: Target::None });
    }
    Ok(rows)
}
