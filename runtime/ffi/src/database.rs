//! Opening a blob, and finding cards and fields in it.

use crate::card::CardpressCard;
use crate::field::CardpressField;
use crate::handle::CardpressDatabase;
use crate::memory::{
    CardpressString, CardpressText, free, give, give_handle, give_two, need, slice,
};
use crate::status::{CardpressStatus, Stop, guard};
use cardpress_runtime::{CardId, Database};
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// A list of card ids.
pub struct CardpressIds(Vec<u32>);

impl FromIterator<CardId> for CardpressIds {
    fn from_iter<I: IntoIterator<Item = CardId>>(ids: I) -> Self {
        Self(ids.into_iter().map(CardId::get).collect())
    }
}

/// Maps a `.cards` file. While it is open, replace it only by renaming another over it.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_open(
    path: CardpressString,
    db: Option<&mut MaybeUninit<*mut CardpressDatabase>>,
) -> CardpressStatus {
    give_handle(db, || Ok(CardpressDatabase(Database::open(path.read("path")?)?.into())))
}

/// Reads a blob from memory. It copies the `len` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_database_from_bytes(
    bytes: *const c_void,
    len: usize,
    db: Option<&mut MaybeUninit<*mut CardpressDatabase>>,
) -> CardpressStatus {
    give_handle(db, || {
        // SAFETY: the caller gives `len` bytes.
        let bytes = unsafe { slice("bytes", bytes.cast::<u8>(), len) }?;
        Ok(CardpressDatabase(Database::from_bytes(bytes.to_vec())?.into()))
    })
}

/// Maps a patch, which `cardpress build --since` wrote, and lays it over a database. That one stays
/// as it is. The result is in the language that the cards are written in.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_patched(
    db: Option<&CardpressDatabase>,
    path: CardpressString,
    patched: Option<&mut MaybeUninit<*mut CardpressDatabase>>,
) -> CardpressStatus {
    give_handle(patched, || {
        Ok(CardpressDatabase(need("db", db)?.0.patched(path.read("path")?)?.into()))
    })
}

/// The same with a patch in memory. It copies the `len` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_database_patched_from_bytes(
    db: Option<&CardpressDatabase>,
    bytes: *const c_void,
    len: usize,
    patched: Option<&mut MaybeUninit<*mut CardpressDatabase>>,
) -> CardpressStatus {
    give_handle(patched, || {
        // SAFETY: the caller gives `len` bytes.
        let bytes = unsafe { slice("bytes", bytes.cast::<u8>(), len) }?;
        Ok(CardpressDatabase(need("db", db)?.0.patched_from_bytes(bytes.to_vec())?.into()))
    })
}

/// Frees the handle. The file closes when its cards and layouts are freed too.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_free(db: Option<Box<CardpressDatabase>>) {
    free(db);
}

/// Checks every byte, which opening does not. Use it after a download.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_verify(db: Option<&CardpressDatabase>) -> CardpressStatus {
    guard(|| Ok(need("db", db)?.0.verify()?))
}

/// The game's name, which is that of its folder.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_game(
    db: Option<&CardpressDatabase>,
    game: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(game, || Ok(need("db", db)?.0.game().into()))
}

/// The game's name for people.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_title(
    db: Option<&CardpressDatabase>,
    title: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(title, || Ok(need("db", db)?.0.title().into()))
}

/// The number of cards.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_count(
    db: Option<&CardpressDatabase>,
    count: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    give(count, || Ok(need("db", db)?.0.len()))
}

/// The card with this id, or ABSENT.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_card(
    db: Option<&CardpressDatabase>,
    id: u32,
    card: Option<&mut MaybeUninit<*mut CardpressCard>>,
) -> CardpressStatus {
    give_handle(card, || CardpressCard::find(&need("db", db)?.0, |db| db.card(id)))
}

/// A card by its place in id order.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_card_at(
    db: Option<&CardpressDatabase>,
    index: usize,
    card: Option<&mut MaybeUninit<*mut CardpressCard>>,
) -> CardpressStatus {
    give_handle(card, || CardpressCard::find(&need("db", db)?.0, |db| db.cards().nth(index)))
}

/// The cards with this name, or a face of it, in id order. Case and accents do not count.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_named(
    db: Option<&CardpressDatabase>,
    name: CardpressString,
    ids: Option<&mut MaybeUninit<*mut CardpressIds>>,
) -> CardpressStatus {
    give_handle(ids, || {
        Ok(need("db", db)?.0.named(name.read("name")?).map(|card| card.id()).collect())
    })
}

/// The cards that match a query, sorted by its `order:`, then by the game's `order`, then by id.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_search(
    db: Option<&CardpressDatabase>,
    query: CardpressString,
    ids: Option<&mut MaybeUninit<*mut CardpressIds>>,
) -> CardpressStatus {
    give_handle(ids, || {
        let cards = need("db", db)?.0.search(query.read("query")?)?;
        Ok(cards.iter().map(|card| card.id()).collect())
    })
}

/// The field with this name or short name, or ABSENT.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_field(
    db: Option<&CardpressDatabase>,
    name: CardpressString,
    field: Option<&mut MaybeUninit<*mut CardpressField>>,
) -> CardpressStatus {
    give_handle(field, || {
        CardpressField::new(need("db", db)?.0.field(name.read("name")?).ok_or(Stop::Absent)?)
    })
}

/// A field by its place: `id`, `name`, then those of `game.yaml`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_field_at(
    db: Option<&CardpressDatabase>,
    index: usize,
    field: Option<&mut MaybeUninit<*mut CardpressField>>,
) -> CardpressStatus {
    give_handle(field, || {
        CardpressField::new(need("db", db)?.0.fields().nth(index).ok_or(Stop::Absent)?)
    })
}

/// A card's size in card units.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_card_size(
    db: Option<&CardpressDatabase>,
    width: Option<&mut MaybeUninit<f32>>,
    height: Option<&mut MaybeUninit<f32>>,
) -> CardpressStatus {
    give_two(width, height, || Ok(need("db", db)?.0.card_size()?.into()))
}

/// The height in pixels of a card that is `width` pixels wide.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_height_for(
    db: Option<&CardpressDatabase>,
    width: u32,
    height: Option<&mut MaybeUninit<u32>>,
) -> CardpressStatus {
    give(height, || Ok(need("db", db)?.0.height_for(width)?))
}

/// The width in pixels that pictures and glyphs were baked for. Wider cards are scaled up.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_max_width(
    db: Option<&CardpressDatabase>,
    width: Option<&mut MaybeUninit<u32>>,
) -> CardpressStatus {
    give(width, || Ok(need("db", db)?.0.max_width()?))
}

/// The tag of one of the blob's languages. The first is the source's.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_language(
    db: Option<&CardpressDatabase>,
    index: usize,
    tag: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(tag, || Ok(need("db", db)?.0.languages().nth(index).ok_or(Stop::Absent)?.into()))
}

/// A new handle to the same cards, which reads, searches and draws in another language.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_in_language(
    db: Option<&CardpressDatabase>,
    tag: CardpressString,
    translated: Option<&mut MaybeUninit<*mut CardpressDatabase>>,
) -> CardpressStatus {
    give_handle(translated, || {
        Ok(CardpressDatabase(need("db", db)?.0.shared_in_language(tag.read("tag")?)?))
    })
}

/// The name of a way to lay out a card. The first is `default`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_style(
    db: Option<&CardpressDatabase>,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(need("db", db)?.0.styles()?.nth(index).ok_or(Stop::Absent)?.into()))
}

/// The name of a finish, such as foil.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_database_finish(
    db: Option<&CardpressDatabase>,
    index: usize,
    name: Option<&mut MaybeUninit<CardpressText>>,
) -> CardpressStatus {
    give(name, || Ok(need("db", db)?.0.finishes()?.nth(index).ok_or(Stop::Absent)?.into()))
}

/// The ids as an array, which lasts until the list is freed.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_ids_get(
    ids: Option<&CardpressIds>,
    data: Option<&mut MaybeUninit<*const u32>>,
    len: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    give_two(data, len, || {
        let ids = &need("ids", ids)?.0;
        Ok((ids.as_ptr(), ids.len()))
    })
}

/// Frees a list of ids.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_ids_free(ids: Option<Box<CardpressIds>>) {
    free(ids);
}
