//! Decks, and their text.

use crate::handle::CardpressDatabase;
use crate::memory::{
    CardpressString, CardpressText, free, give, give_handle, give_text, give_two, need,
};
use crate::status::{CardpressStatus, Outcome, Stop, guard};
use cardpress_core::model::schema::MAX_COPIES;
use cardpress_runtime::{Deck, DeckEntry};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A list of cards by zone. It holds ids, so it outlives a reload.
pub struct CardpressDeck(pub(crate) Deck);

/// Some copies of one card in one zone. The deck lends the texts until it changes.
#[repr(C)]
#[derive(Default)]
pub struct CardpressDeckEntry {
    /// The zone's name.
    pub zone: CardpressText,
    /// The card's name when it was listed. It may be empty.
    pub name: CardpressText,
    /// The card's id, or -1 for one that is known only by its name.
    pub id: i64,
    /// Which artwork, from 0.
    pub art: usize,
    /// How many copies.
    pub count: u32,
}

fn entry_of(zone: &CardpressString, id: u32, art: usize, count: u32) -> Outcome<DeckEntry> {
    let mut entry = DeckEntry::new(zone.read("zone")?, count, Some(id.into()), "");
    entry.art = art;
    Ok(entry)
}

/// Reads the text of a `.deck` file. An empty text gives an empty deck.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_parse(
    text: CardpressString,
    deck: Option<&mut MaybeUninit<*mut CardpressDeck>>,
) -> CardpressStatus {
    give_handle(deck, || Ok(CardpressDeck(text.read("text")?.parse()?)))
}

/// Frees a deck.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_free(deck: Option<Box<CardpressDeck>>) {
    free(deck);
}

/// The text of its `.deck` file.
/// The buffer is filled as by `cardpress_card_format`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_deck_write(
    deck: Option<&CardpressDeck>,
    buffer: *mut c_char,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    let text = || Ok(need("deck", deck)?.0.to_string());
    // SAFETY: the caller gives `capacity` bytes.
    unsafe { give_text(buffer, capacity, len, text) }
}

/// Its name for people, and the name of its format, which is empty for the game's first. The deck
/// lends both until it changes.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_heading(
    deck: Option<&CardpressDeck>,
    name: Option<&mut MaybeUninit<CardpressText>>,
    format: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give_two(name, format, || {
        let deck = &need("deck", deck)?.0;
        Ok((deck.name.as_str().into(), deck.format.as_deref().unwrap_or_default().into()))
    })
}

/// Sets both its name and the name of its format.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_set_heading(
    deck: Option<&mut CardpressDeck>,
    name: CardpressString,
    format: CardpressString,
) -> CardpressStatus {
    guard(|| {
        let (deck, name, format) =
            (&mut need("deck", deck)?.0, name.read("name")?, format.read("format")?);
        deck.name = name.into();
        deck.format = (!format.is_empty()).then(|| format.into());
        Ok(())
    })
}

/// One of its entries, in the order that they are listed.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_entry(
    deck: Option<&CardpressDeck>,
    index: usize,
    entry: Option<&mut MaybeUninit<CardpressDeckEntry>>,
) -> CardpressStatus {
    give(entry, || {
        let entry = need("deck", deck)?.0.entries.get(index).ok_or(Stop::Absent)?;
        Ok(CardpressDeckEntry {
            zone: entry.zone.as_str().into(),
            name: entry.name.as_str().into(),
            id: entry.id.map_or(-1, |id| id.get().into()),
            art: entry.art,
            count: entry.count,
        })
    })
}

/// Adds up to 9,999 copies, to those of the same card and artwork if the zone has any.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_add(
    deck: Option<&mut CardpressDeck>,
    zone: CardpressString,
    id: u32,
    art: usize,
    count: u32,
) -> CardpressStatus {
    guard(|| {
        if count > MAX_COPIES {
            return Err(Stop::bad_argument(format!(
                "`count` is {count}; add at most {MAX_COPIES}"
            )));
        }
        need("deck", deck)?.0.add(entry_of(&zone, id, art, count)?);
        Ok(())
    })
}

/// Takes out up to `count` such copies, and says how many there were to take.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_remove(
    deck: Option<&mut CardpressDeck>,
    zone: CardpressString,
    id: u32,
    art: usize,
    count: u32,
    removed: Option<&mut MaybeUninit<u32>>,
) -> CardpressStatus {
    give(removed, || Ok(need("deck", deck)?.0.remove(&entry_of(&zone, id, art, count)?)))
}

/// Takes out a whole entry, as for a card that the game lacks. ABSENT if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_remove_entry(
    deck: Option<&mut CardpressDeck>,
    index: usize,
) -> CardpressStatus {
    guard(|| {
        let entries = &mut need("deck", deck)?.0.entries;
        entries.get(index).ok_or(Stop::Absent)?;
        entries.remove(index);
        Ok(())
    })
}

/// Gives each entry its card's id and present name, as before saving. Unknown cards stay.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_deck_refresh(
    deck: Option<&mut CardpressDeck>,
    db: Option<&CardpressDatabase>,
) -> CardpressStatus {
    guard(|| {
        need("deck", deck)?.0.refresh(&need("db", db)?.0);
        Ok(())
    })
}
