//! A card that keeps its database alive, and its faces.

use crate::chain::CardpressChain;
use crate::memory::{CardpressString, CardpressText, free, give, give_handle, need};
use crate::status::{CardpressStatus, Outcome, Stop};
use cardpress_runtime::{Card, Database, Modified};
use std::mem::MaybeUninit;
use std::sync::Arc;

/// A card, or one of its faces. It never changes, and keeps its database alive.
#[derive(Clone)]
pub struct CardpressCard {
    whole: Arc<Whole>,
    part: Part,
}

self_cell::self_cell!(
    struct Whole {
        owner: Arc<Database>,
        #[covariant]
        dependent: State,
    }
);

enum State<'a> {
    Printed(Card<'a>),
    Modified(Modified<'a>),
}

#[derive(Clone, Copy)]
enum Part {
    Whole,
    Face(usize),
    Side(usize),
}

impl CardpressCard {
    pub(crate) fn find(
        db: &Arc<Database>,
        find: impl FnOnce(&Database) -> Option<Card<'_>>,
    ) -> Outcome<Self> {
        let whole =
            Whole::try_new(db.clone(), |db| find(db).map(State::Printed).ok_or(Stop::Absent))?;
        Ok(Self { whole: whole.into(), part: Part::Whole })
    }

    pub(crate) fn database(&self) -> &Database {
        self.whole.borrow_owner()
    }

    pub(crate) fn get(&self) -> Card<'_> {
        let whole = match self.whole.borrow_dependent() {
            State::Printed(card) => *card,
            State::Modified(modified) => modified.card(),
        };
        let part = match self.part {
            Part::Whole => None,
            Part::Face(index) => whole.faces().nth(index),
            Part::Side(index) => whole.sides().nth(index),
        };
        part.unwrap_or(whole)
    }
}

/// Frees a card.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_free(card: Option<Box<CardpressCard>>) {
    free(card);
}

/// The card's id, which outlives renames and rebuilds.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_id(
    card: Option<&CardpressCard>,
    id: Option<&mut MaybeUninit<u32>>,
) -> CardpressStatus {
    give(id, || Ok(need("card", card)?.get().id().get()))
}

/// The card's name. Two cards may share one.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_name(
    card: Option<&CardpressCard>,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(need("card", card)?.get().name().into()))
}

/// How many artworks there are to choose from.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_art_count(
    card: Option<&CardpressCard>,
    count: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    give(count, || Ok(need("card", card)?.get().art_count()))
}

/// The finish that the layout gives this card, or ABSENT.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_finish(
    card: Option<&CardpressCard>,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(need("card", card)?.get().finish()?.ok_or(Stop::Absent)?.into()))
}

/// A number that changes when the card's values, its art or its game's look do: a key for pictures
/// that you keep.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_fingerprint(
    card: Option<&CardpressCard>,
    fingerprint: Option<&mut MaybeUninit<u64>>,
) -> CardpressStatus {
    give(fingerprint, || Ok(need("card", card)?.get().fingerprint()))
}

/// Whether the card matches a query.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_matches(
    card: Option<&CardpressCard>,
    query: CardpressString,
    matches: Option<&mut MaybeUninit<bool>>,
) -> CardpressStatus {
    give(matches, || {
        let card = need("card", card)?;
        Ok(card.database().query(query.read("query")?)?.matches(&card.get()))
    })
}

/// A face of a card that has several. A plain card, like a face itself, has none.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_face(
    card: Option<&CardpressCard>,
    index: usize,
    face: Option<&mut MaybeUninit<*mut CardpressCard>>,
) -> CardpressStatus {
    give_handle(face, || {
        let card = need("card", card)?;
        card.get().faces().nth(index).ok_or(Stop::Absent)?;
        Ok(CardpressCard { part: Part::Face(index), ..card.clone() })
    })
}

/// What to draw for a side of the card. Side 0 is the front.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_side(
    card: Option<&CardpressCard>,
    index: usize,
    side: Option<&mut MaybeUninit<*mut CardpressCard>>,
) -> CardpressStatus {
    give_handle(side, || {
        let card = need("card", card)?;
        card.get().sides().nth(index).ok_or(Stop::Absent)?;
        Ok(CardpressCard { part: Part::Side(index), ..card.clone() })
    })
}

/// The printed card with a chain applied, as the chain is now. Any modifications that `card` has
/// do not carry over.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_modified(
    card: Option<&CardpressCard>,
    chain: Option<&CardpressChain>,
    modified: Option<&mut MaybeUninit<*mut CardpressCard>>,
) -> CardpressStatus {
    give_handle(modified, || {
        let (card, chain) = (need("card", card)?, need("chain", chain)?);
        let whole = Whole::try_new(card.whole.borrow_owner().clone(), |db| -> Outcome<_> {
            let printed = db.card(card.get().id()).ok_or(Stop::Absent)?;
            Ok(State::Modified(printed.modified(&chain.0)?))
        })?;
        Ok(CardpressCard { whole: whole.into(), part: card.part })
    })
}
