//! The runtime as a WebAssembly module. `js/engine.js` is its only caller, so it has no stable API.
//!
//! JavaScript writes a request as JSON, and reads an answer as JSON. Bulk bytes go in and out beside
//! those. One instance of the module holds one game, so there are no handles to free.

// Exporting a symbol is unsafe. No pointer is read on this side.
#![allow(unsafe_code)]

mod decks;
mod describe;
mod failure;
mod game;
mod request;

use game::Game;
use std::cell::RefCell;

#[derive(Default)]
struct Instance {
    game: Game,
    request: Vec<u8>,
    payload: Vec<u8>,
    answer: String,
}

thread_local! {
    static INSTANCE: RefCell<Instance> = RefCell::default();
}

/// Makes room for a request of this many bytes, and says where to write it.
#[unsafe(no_mangle)]
pub extern "C" fn request_buffer(len: usize) -> *mut u8 {
    INSTANCE.with_borrow_mut(|instance| {
        instance.request.resize(len, 0);
        instance.request.as_mut_ptr()
    })
}

/// Makes room for the bytes that go with a request, and says where to write them.
#[unsafe(no_mangle)]
pub extern "C" fn payload_buffer(len: usize) -> *mut u8 {
    INSTANCE.with_borrow_mut(|instance| {
        instance.payload = vec![0; len];
        instance.payload.as_mut_ptr()
    })
}

/// Carries out the request, and gives the length of its answer.
#[unsafe(no_mangle)]
pub extern "C" fn run_request() -> usize {
    INSTANCE.with_borrow_mut(|Instance { game, request, payload, answer }| {
        *answer = game.answer(request, std::mem::take(payload)).to_string();
        answer.len()
    })
}

/// Where the last answer lies.
#[unsafe(no_mangle)]
pub extern "C" fn answer_address() -> *const u8 {
    INSTANCE.with_borrow(|instance| instance.answer.as_ptr())
}

/// Where the last picture lies. Its answer gives its size.
#[unsafe(no_mangle)]
pub extern "C" fn pixels_address() -> *const u8 {
    INSTANCE.with_borrow(|instance| instance.game.pixels.as_ptr())
}
