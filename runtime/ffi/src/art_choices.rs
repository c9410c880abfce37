//! Which artwork a player likes for each card.

use crate::memory::{CardpressString, free, give, give_handle, give_text, need};
use crate::status::{CardpressStatus, guard};
use cardpress_runtime::ArtChoices;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// An artwork's index for each card that should not show its first.
pub struct CardpressArtChoices(ArtChoices);

/// Reads lines of `id index`. With an empty text, every card shows its first artwork.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_art_choices_parse(
    text: CardpressString,
    choices: Option<&mut MaybeUninit<*mut CardpressArtChoices>>,
) -> CardpressStatus {
    give_handle(choices, || Ok(CardpressArtChoices(text.read("text")?.parse()?)))
}

/// Reads a file of such lines. One that does not exist holds no choices.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_art_choices_load(
    path: CardpressString,
    choices: Option<&mut MaybeUninit<*mut CardpressArtChoices>>,
) -> CardpressStatus {
    give_handle(choices, || Ok(CardpressArtChoices(ArtChoices::load(path.read("path")?)?)))
}

/// Frees choices.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_art_choices_free(choices: Option<Box<CardpressArtChoices>>) {
    free(choices);
}

/// The index to give to `cardpress_options_art`.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_art_choices_get(
    choices: Option<&CardpressArtChoices>,
    id: u32,
    index: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    give(index, || Ok(need("choices", choices)?.0.get(id)))
}

/// Chooses an artwork, from 0.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_art_choices_set(
    choices: Option<&mut CardpressArtChoices>,
    id: u32,
    index: usize,
) -> CardpressStatus {
    guard(|| need("choices", choices).map(|choices| choices.0.set(id, index)))
}

/// The text to save.
/// The buffer is filled as by `cardpress_card_format`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_art_choices_format(
    choices: Option<&CardpressArtChoices>,
    buffer: *mut c_char,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    let text = || Ok(need("choices", choices)?.0.to_string());
    // SAFETY: the caller gives `capacity` bytes.
    unsafe { give_text(buffer, capacity, len, text) }
}
