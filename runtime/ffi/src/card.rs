//! A card that keeps its database alive, and its faces.

use crate::chain::CardpressChain;
use crate::memory::{CardpressString, CardpressText, free, give, give_handle, need};
use crate::status::{CardpressStatus, Outcome, Stop};
use cardpress_runtime::{Card, Database, OwnedCard};
use std::mem::MaybeUninit;
use std::sync::Arc;

/// A card, or one of its faces. It never changes, and keeps its database alive.
#[derive(Clone)]
pub struct CardpressCard(OwnedCard);

impl CardpressCard {
    pub(crate) fn find(
        db: &Arc<Database>,
        find: impl FnOnce(&Database) -> Option<Card<'_>>,
    ) -> Outcome<Self> {
        find(db).and_then(|card| db.owned_card(card.id())).map(Self).ok_or(Stop::Absent)
    }

    pub(crate) fn database(&self) -> &Database {
        self.0.database()
    }

    pub(crate) fn get(&self) -> Card<'_> {
        self.0.card()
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
    give_handle(face, || need("card", card)?.0.face(index).map(CardpressCard).ok_or(Stop::Absent))
}

/// What to draw for a side of the card. Side 0 is the front.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_card_side(
    card: Option<&CardpressCard>,
    index: usize,
    side: Option<&mut MaybeUninit<*mut CardpressCard>>,
) -> CardpressStatus {
    give_handle(side, || need("card", card)?.0.side(index).map(CardpressCard).ok_or(Stop::Absent))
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
        Ok(CardpressCard(need("card", card)?.0.modified(&need("chain", chain)?.0)?))
    })
}
