//! Chains of modifications.

use crate::handle::CardpressDatabase;
use crate::memory::{CardpressString, free, give, give_handle, give_text, need, slice};
use crate::status::{CardpressStatus, Outcome, Stop, choose, guard};
use cardpress_runtime::{Chain, Modification, Operand, Operation};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// What a modification does.
#[repr(u32)]
pub enum CardpressOperation {
    /// Replaces the value.
    Override = 0,
    /// Adds a number or a cost, sets flags, appends to a list, or unites sets.
    Add = 1,
    /// Undoes as much of an addition as it can.
    Subtract = 2,
}

pub(crate) const OPERATIONS: [(u32, Operation); 3] = [
    (CardpressOperation::Override as u32, Operation::Override),
    (CardpressOperation::Add as u32, Operation::Add),
    (CardpressOperation::Subtract as u32, Operation::Subtract),
];

pub(crate) fn read_operation(number: u32) -> Outcome<Operation> {
    choose("operation", number, &OPERATIONS)
}

/// Modifications in the order that they apply. It holds no part of a database, so it outlives a
/// reload.
pub struct CardpressChain(pub(crate) Chain);

fn push(
    chain: Option<&mut CardpressChain>,
    db: Option<&CardpressDatabase>,
    field: &CardpressString,
    operation: u32,
    operand: impl Into<Operand>,
) -> Outcome<u64> {
    let (db, operation) = (&need("db", db)?.0, read_operation(operation)?);
    let modification = Modification::new(db, field.read("field")?, operation, operand)?;
    Ok(need("chain", chain)?.0.push(modification).get())
}

/// A chain that changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_new(
    chain: Option<&mut MaybeUninit<*mut CardpressChain>>,
) -> CardpressStatus {
    give_handle(chain, || Ok(CardpressChain(Chain::new())))
}

/// Frees a chain. The cards that it has modified stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_free(chain: Option<Box<CardpressChain>>) {
    free(chain);
}

/// Appends `field=value`, `field+=value` or `field-=value`, if the game's fields allow it. `id`
/// removes it again.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_push(
    chain: Option<&mut CardpressChain>,
    db: Option<&CardpressDatabase>,
    text: CardpressString,
    id: Option<&mut MaybeUninit<u64>>,
) -> CardpressStatus {
    give(id, || {
        let modification = Modification::parse(&need("db", db)?.0, text.read("text")?)?;
        Ok(need("chain", chain)?.0.push(modification).get())
    })
}

/// Appends a `CardpressOperation` with a number.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_push_number(
    chain: Option<&mut CardpressChain>,
    db: Option<&CardpressDatabase>,
    field: CardpressString,
    operation: u32,
    number: i64,
    id: Option<&mut MaybeUninit<u64>>,
) -> CardpressStatus {
    give(id, || push(chain, db, &field, operation, number))
}

/// Appends a `CardpressOperation` with any value, as a card's source spells it.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_push_text(
    chain: Option<&mut CardpressChain>,
    db: Option<&CardpressDatabase>,
    field: CardpressString,
    operation: u32,
    text: CardpressString,
    id: Option<&mut MaybeUninit<u64>>,
) -> CardpressStatus {
    give(id, || push(chain, db, &field, operation, text.read("text")?))
}

/// Appends a `CardpressOperation` with `count` items, which may hold commas, or names of flags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_chain_push_items(
    chain: Option<&mut CardpressChain>,
    db: Option<&CardpressDatabase>,
    field: CardpressString,
    operation: u32,
    items: *const CardpressString,
    count: usize,
    id: Option<&mut MaybeUninit<u64>>,
) -> CardpressStatus {
    give(id, || {
        // SAFETY: the caller gives `count` strings.
        let items = unsafe { slice("items", items, count) }?;
        let items = items.iter().map(|item| item.read("item").map(String::from));
        push(chain, db, &field, operation, items.collect::<Outcome<Vec<_>>>()?)
    })
}

/// Takes a modification out, as when its effect ends. ABSENT if it is not there.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_remove(
    chain: Option<&mut CardpressChain>,
    id: u64,
) -> CardpressStatus {
    guard(|| need("chain", chain)?.0.remove(id.into()).map(drop).ok_or(Stop::Absent))
}

/// Takes all of them out.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_clear(chain: Option<&mut CardpressChain>) -> CardpressStatus {
    guard(|| need("chain", chain).map(|chain| chain.0.clear()))
}

/// How many modifications there are.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_count(
    chain: Option<&CardpressChain>,
    count: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    give(count, || Ok(need("chain", chain)?.0.len()))
}

/// The id of a modification, from the first to the last.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_id_at(
    chain: Option<&CardpressChain>,
    index: usize,
    id: Option<&mut MaybeUninit<u64>>,
) -> CardpressStatus {
    give(id, || Ok(need("chain", chain)?.0.iter().nth(index).ok_or(Stop::Absent)?.0.get()))
}

/// A modification as `field+=value`, or ABSENT.
/// The buffer is filled as by `cardpress_card_format`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_chain_format(
    chain: Option<&CardpressChain>,
    id: u64,
    buffer: *mut c_char,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    let text = || {
        Ok(need("chain", chain)?
            .0
            .iter()
            .find(|(known, _)| known.get() == id)
            .ok_or(Stop::Absent)?
            .1
            .to_string())
    };
    // SAFETY: the caller gives `capacity` bytes.
    unsafe { give_text(buffer, capacity, len, text) }
}

/// A chain as JSON, for a saved game. It is what serde gives in Rust.
/// The buffer is filled as by `cardpress_card_format`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cardpress_chain_to_json(
    chain: Option<&CardpressChain>,
    buffer: *mut c_char,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
) -> CardpressStatus {
    let text = || Ok(serde_json::to_string(&need("chain", chain)?.0)?);
    // SAFETY: the caller gives `capacity` bytes.
    unsafe { give_text(buffer, capacity, len, text) }
}

/// Reads a saved chain. Its modifications have the ids that they had.
#[unsafe(no_mangle)]
pub extern "C" fn cardpress_chain_from_json(
    json: CardpressString,
    chain: Option<&mut MaybeUninit<*mut CardpressChain>>,
) -> CardpressStatus {
    give_handle(chain, || Ok(CardpressChain(serde_json::from_str(json.read("json")?)?)))
}

impl From<serde_json::Error> for Stop {
    fn from(error: serde_json::Error) -> Self {
        Self::Failed(CardpressStatus::BadText, format!("this is not a saved chain: {error}"))
    }
}
