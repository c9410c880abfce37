//! What players type and save: queries, modifications, rich text and decks.

use super::project::Scratch;
use super::{Harness, play, seeds, show, shown};
use cardpress_interchange::deck;
use cardpress_runtime::{ArtChoices, Card, Chain, Deck, Modification, Operation, Renderer};
use cardpress_source::diagnostic::{Diagnostic, DiagnosticExt};
use std::collections::BTreeSet;
use std::hint::black_box;
use std::path::Path;

const DECK_FORMATS: [&str; 7] = ["deck", "ydk", "ydke", "arena", "mtgo", "dek", "cod"];

pub fn query(root: &Path) -> Harness {
    let db = Scratch::tiny(root).database();
    Harness::new(seeds(root, "query", &[]), move |input| {
        let text = String::from_utf8_lossy(input);
        let chain = Chain::from_iter(text.lines().flat_map(|line| Modification::parse(&db, line)));
        for card in db.cards().filter(|_| !chain.is_empty()) {
            play::lay_out(&card.modified(&chain).unwrap().card()).unwrap();
        }
        let query = db.query(&text).inspect_err(|error| {
            assert!(text.get(error.span()).is_some(), "{error:?}");
            show(&Diagnostic::in_text("query", &text, error));
        });
        let Ok(query) = query else { return !chain.is_empty() };
        // A search goes by columns, and a match by one card.
        let found = BTreeSet::from_iter(query.search(&db).unwrap().iter().map(Card::id));
        let matched = db.cards().filter(|card| query.matches(card));
        assert_eq!(found, matched.map(|card| card.id()).collect());
        true
    })
}

pub fn text(root: &Path) -> Harness {
    let (db, mut renderer) = (Scratch::tiny(root).database(), Renderer::new().with_budget(8 << 20));
    Harness::new(seeds(root, "text", &[]), move |input| {
        let text = String::from_utf8_lossy(input);
        let set = |field| Modification::new(&db, field, Operation::Override, &*text);
        let Ok(chain) = ["text", "name"].map(set).into_iter().collect() else { return false };
        let modified = db.card(1).unwrap().modified(&chain).unwrap();
        play::lay_out(&modified.card()).unwrap();
        for element in modified.card().layout().unwrap().elements() {
            /// In card units. The ink is a sum of many floats.
            const SLACK: f32 = 0.05;
            let (ink, room) = (element.ink(), element.bounds());
            let spill = [room.x - ink.x, room.y - ink.y, ink.right() - room.right()];
            let spill = spill.into_iter().fold(ink.bottom() - room.bottom(), f32::max);
            assert!(spill < SLACK, "text leaves its box: {element:?}");
        }
        renderer.render(&modified.card(), play::WIDTH * 2).unwrap();
        true
    })
}

pub fn deck(root: &Path) -> Harness {
    let db = Scratch::tiny(root).database();
    Harness::new(seeds(root, "deck", &["cards-src/starter/decks/sample.deck"]), move |input| {
        let choices = String::from_utf8_lossy(input).parse::<ArtChoices>().ok();
        assert!(
            choices
                .iter()
                .all(|parsed| parsed.to_string().parse::<ArtChoices>().unwrap() == *parsed)
        );
        let is_other = shown(deck::ban_lists(input, "bans")).is_some() || choices.is_some();
        let Some(read) = shown(deck::read(&db, input, "deck")) else { return is_other };
        black_box(play::check(&db, &read));
        let copies =
            |deck: &Deck| deck.entries.iter().map(|entry| u64::from(entry.count)).sum::<u64>();
        // One format for each input, so that a long deck stays quick.
        let format = DECK_FORMATS[input.len() % DECK_FORMATS.len()];
        // A bare list quotes nothing, so an unknown name such as `1/` may read as an id.
        let is_vague = matches!(format, "arena" | "mtgo")
            && read.entries.iter().any(|entry| entry.id.is_none());
        // Some formats have a line for each copy.
        if copies(&read) < 1000
            && !is_vague
            && let Some((text, _)) = shown(deck::write(&db, &read, format))
        {
            let again = deck::read(&db, text.as_bytes(), format);
            let again = again.unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(copies(&again), copies(&read), "{format} loses cards:\n{text}");
        }
        true
    })
}
